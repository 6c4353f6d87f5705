"""What a player's analysed matches say about them, for their own profile."""

from statistics import fmean
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web.costly import costly
from basra_site.web.middleware import wants_fragment
from games.analysis.reasons import Why
from games.extension import Plot, for_players
from games.models import Match

from .analysed import Analysed, latest
from .puzzles.own import waiting

KINDS = {
    gettext_noop("Leaving a basra open"): (Why.LEFT_BASRA,),
    gettext_noop("Missing a basra or a better capture"): (Why.MISSED_BASRA, Why.MISSED_CAPTURE, Why.SMALLER_CAPTURE),
    gettext_noop("Wasting a jack or the komi"): (Why.WASTED_SWEEPER, Why.BURNT_SWEEPER),
    gettext_noop("Giving away cards that score"): (Why.GAVE_AWAY, Why.LEFT_POINTS),
    gettext_noop("Laying a risky card"): (Why.RISKY_LAY, Why.RICHER_FLOOR),
    gettext_noop("Not planning the hand"): (Why.HASTY_CAPTURE, Why.MISSED_PAIR, Why.MISSED_SET_UP, Why.LONG_RUN),
    gettext_noop("Not counting the last deal"): (Why.BETTER_FINISH,),
}
KINDS_SHOWN, EXAMPLES = 3, 3


class Kind(NamedTuple):
    name: str
    times: int
    points: float
    # The worst positions: a match, and the ply after the mistake.
    examples: list[tuple[Match, int]]


class Point(NamedTuple):
    match: Match
    value: float
    x: int
    y: int


@require_safe
@never_cache
@costly
@for_players
def insights(request: HttpRequest, user: User) -> HttpResponse:
    if not wants_fragment(request):
        return redirect(f"{reverse('profile', args=[user.username])}#insights" if user.has_profile else "learn")
    matches = latest(user.pk)
    context = {
        "analysed": len(matches),
        "accuracy": _accuracy(matches[::-1]),
        "luck": _luck(matches[::-1]),
        "kinds": _costliest_kinds(matches),
        "mistakes": len(waiting(user.pk, matches)),
    }
    return render(request, "learn/insights.html", context)


def _accuracy(matches: list[Analysed]) -> dict[str, Any] | None:
    values = [(each.match, value) for each in matches if (value := each.own["accuracy"]) is not None]
    if not values:
        return None
    lowest = min(80, int(min(value for _, value in values)) // 20 * 20)
    return _chart(values, lowest, 100) | {"mean": fmean(value for _, value in values)}


def _luck(matches: list[Analysed]) -> dict[str, Any] | None:
    values = [
        (each.match, luck["luck"][each.match.rules.side_of(each.seat)])
        for each in matches
        if (luck := each.summary["luck"]) and luck["rounds"]
    ]
    if not values:
        return None
    reach = int(max(abs(value) for _, value in values)) // 10 * 10 + 10
    return _chart(values, -reach, reach) | {"total": sum(value for _, value in values)}


def _chart(values: list[tuple[Match, float]], lowest: int, highest: int) -> dict[str, Any]:
    plot = Plot((lowest, (lowest + highest) // 2, highest))
    points = [Point(match, value, *plot.centred(at, len(values), value)) for at, (match, value) in enumerate(values)]
    return {"points": points, "grid": plot.grid}


def _costliest_kinds(matches: list[Analysed]) -> list[Kind]:
    kinds = []
    for name, codes in KINDS.items():
        costs = [(each.match, cost) for each in matches for code, cost in each.own["costs"].items() if code in codes]
        worst = sorted(costs, key=lambda entry: -entry[1]["worst"])[:EXAMPLES]
        times, points = sum(cost["count"] for _, cost in costs), sum(cost["points"] for _, cost in costs)
        if costs:
            kinds.append(Kind(gettext(name), times, points, [(match, cost["ply"]) for match, cost in worst]))
    return sorted(kinds, key=lambda kind: -kind.points)[:KINDS_SHOWN]
