"""The rules page, with its capture calculator."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import replace_url

from basra_site.web.middleware import wants_fragment
from games import elo
from games.services.matches.rated import RATED_MEETINGS_A_DAY

from . import examples, presets
from .calculator import Calculator


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    calculator = Calculator.from_query(request.GET)
    if wants_fragment(request):
        return replace_url(render(request, "rules/calculator.html", {"calculator": calculator}), calculator.address)
    context = {
        "calculator": calculator,
        "examples": examples,
        "presets": presets,
        "elo": elo,
        "rated_meetings": RATED_MEETINGS_A_DAY,
    }
    return render(request, "rules/page.html", context)
