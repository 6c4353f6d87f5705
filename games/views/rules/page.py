"""The rules page, with its capture calculator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from basra_site.web.middleware import wants_fragment
from games import elo, naming
from games.engine.presets import DEFAULT_PRESET, Scoring
from games.services.matches.rated import RATED_MEETINGS_A_DAY
from games.views.common.your_game import your_game

from . import examples, presets
from .calculator import Calculator


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    own = your_game(request).rules.preset
    calculator = Calculator.from_query(request.GET, own)
    if wants_fragment(request):
        return replace_url(render(request, "rules/calculator.html", {"calculator": calculator}), calculator.address)
    scored = own if own.scoring is Scoring.POINTS else DEFAULT_PRESET
    context = {
        "in_your_game": naming.difference_line(own, DEFAULT_PRESET),
        "scored": scored,
        "scoring_cards": presets.scoring_cards(scored),
        "calculator": calculator,
        "examples": examples,
        "presets": presets,
        "elo": elo,
        "rated_meetings": RATED_MEETINGS_A_DAY,
    }
    return render(request, "rules/page.html", context)
