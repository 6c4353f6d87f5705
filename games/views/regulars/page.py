"""`/regulars/`: a card for each regular. A POST with `regular` starts a match."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from games.bots.regulars import REGULARS, Regular
from games.engine.errors import N_, MalformedError
from games.models import Match, Rating
from games.services.matches.scores import Score, scores_of
from games.services.regulars import start_match, unfinished_match
from games.services.regulars.choosing import own_next_to_beat
from games.views.common.actions import for_players
from games.views.common.bots import choice_of_regulars
from games.views.common.guests import open_to_visitors
from games.views.common.unfinished import asks_before_giving_up
from games.views.common.your_game import your_game

from .characters import CHARACTERS, Character


class Card(NamedTuple):
    regular: Regular
    character: Character
    score: Score | None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def regulars(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _play(request)
    user_id = request.user.pk or 0
    scores = scores_of([user_id]).get(user_id, {}) if user_id else {}
    context = {
        "cards": [Card(one, CHARACTERS[one.id], scores.get(one.id)) for one in REGULARS.values()],
        "next_one": own_next_to_beat(request.user, scores, Rating.objects.filter(user=user_id)),
        "unfinished": unfinished_match(user_id) if user_id else None,
        **choice_of_regulars(),
    }
    return render(request, "regulars/page.html", context)


@open_to_visitors
@for_players
@asks_before_giving_up
def _play(request: HttpRequest, user: User) -> HttpResponse:
    """Under the player's own game, or with `?like=` under the rules of one of their matches."""
    if (opponent := request.POST.get("regular", "")) not in REGULARS:
        raise MalformedError(N_("there is no such regular"))
    rules = your_game(request).rules
    if (code := request.GET.get("like", "")).isalnum():
        rules = get_object_or_404(Match, code=code, seats__user=user).rules
    return redirect("table", start_match(user, rules, opponent).info.code)
