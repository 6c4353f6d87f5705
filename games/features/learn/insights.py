"""What a player's analysed matches say about them, for their own profile."""

from math import hypot
from statistics import fmean
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from basra_site.web.costly import costly
from basra_site.web.middleware import wants_fragment
from games.analysis.luck.deals import clear_luck
from games.extension import Plot, for_players
from games.models import Match

from .analysed import Analysed, latest
from .habits import HABITS, Habit
from .puzzles.own import waiting

KINDS_SHOWN, EXAMPLES = 3, 3
# A mistake that was made once is no habit, however much it cost.
TIMES_FOR_A_HABIT = 2


class Kind(NamedTuple):
    habit: Habit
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
        profile = reverse("profile", args=[user.username]) if user.has_profile else ""
        return redirect(f"{profile}?open=level#insights" if profile else "learn")
    matches = latest(user.pk)
    kinds = _costliest_kinds(matches)
    context = {
        "analysed": len(matches),
        "accuracy": _accuracy(matches[::-1]),
        "luck": _luck(matches[::-1]),
        "kinds": kinds[:KINDS_SHOWN],
        "habit": next((kind.habit for kind in kinds if kind.times >= TIMES_FOR_A_HABIT), None),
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
    """Luck that is within its error is shown as 0. It still counts towards the total, which has its own error."""
    measured = [
        (each.match, luck["luck"][each.match.rules.side_of(each.seat)], luck["roughness"])
        for each in matches
        if (luck := each.summary["luck"]) and luck["rounds"]
    ]
    if not measured:
        return None
    values: list[tuple[Match, float]] = [(match, clear_luck(value, error)) for match, value, error in measured]
    total = clear_luck(sum(value for _, value, _ in measured), hypot(*(error for *_, error in measured)))
    reach = int(max(abs(value) for _, value in values)) // 10 * 10 + 10
    return _chart(values, -reach, reach) | {"total": total}


def _chart(values: list[tuple[Match, float]], lowest: int, highest: int) -> dict[str, Any]:
    plot = Plot((lowest, (lowest + highest) // 2, highest))
    points = [Point(match, value, *plot.centred(at, len(values), value)) for at, (match, value) in enumerate(values)]
    return {"points": points, "grid": plot.grid}


def _costliest_kinds(matches: list[Analysed]) -> list[Kind]:
    kinds = []
    for habit in HABITS:
        costs = [
            (each.match, each.own["costs"][why])
            for each in matches
            for why in habit.reasons
            if why in each.own["costs"]
        ]
        worst = sorted(costs, key=lambda entry: -entry[1]["worst"])[:EXAMPLES]
        times, points = sum(cost["count"] for _, cost in costs), sum(cost["points"] for _, cost in costs)
        if costs:
            kinds.append(Kind(habit, times, points, [(match, cost["ply"]) for match, cost in worst]))
    return sorted(kinds, key=lambda kind: -kind.points)
