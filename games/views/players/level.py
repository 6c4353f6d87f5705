"""`/level/`: the card on a player's own profile. It is asked for apart, so that no page that others open holds it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.analysis.level.estimate import MOST_ROUNDS, Level, Played, is_near_flawless, level_of
from games.bots.regulars import REGULARS
from games.services.level.comparing import Form, form_of
from games.services.level.reading import latest_matches
from games.services.matches.bot_levels import why_no_search
from games.services.regulars.choosing import nearest_regular
from games.services.review.queue import is_awaited_by
from games.views.common.actions import for_players
from games.views.common.charts import Plot, points_of

ROUNDS_CHARTED, MOST_POINTS = 100, 25
# With fewer, the card calls it a first guess, and says nothing of a trend.
ROUNDS_TO_TELL = 10
# While a match of theirs is being analysed, the card asks again this many times.
MOST_REFRESHES = 12


class Chart(NamedTuple):
    line: str
    # One standard error to each side.
    band: str
    end: tuple[int, int]
    grid: list[tuple[int, int]]
    # The height of the regular whom they play like.
    regular: int
    first: float
    # None if their first rounds are off the chart.
    last_round: int | None
    since: datetime
    until: datetime


@require_safe
@never_cache
@for_players
def own_level(request: HttpRequest, user: User) -> HttpResponse:
    if not wants_fragment(request):
        profile = reverse("profile", args=[user.username]) if user.has_profile else ""
        return redirect(f"{profile}?open=level#level" if profile else "lobby")
    # Asked first, so that an analysis that ends between the two queries is not missed.
    why_not, is_awaited = why_no_search(), is_awaited_by(user.pk)
    matches = latest_matches(user.pk, MOST_ROUNDS + ROUNDS_CHARTED)
    dated = [(match.ended_at, played) for match in matches for played in match.rounds]
    asked = request.GET.get("again", "")
    times = int(asked) if asked in map(str, range(MOST_REFRESHES + 1)) else 0
    context = {
        "why_no_analysis": why_not,
        "is_awaited": is_awaited and not why_not,
        "again": times + 1 if is_awaited and not why_not and times < MOST_REFRESHES else 0,
    }
    response = render(request, "level/card.html", context | _told(dated))
    return trigger_client_event(response, "level:analysed") if times and not is_awaited else response


def _told(dated: Sequence[tuple[datetime, Played]]) -> dict[str, Any]:
    rounds = [played for _, played in dated]
    if not (level := level_of(rounds)):
        return {}
    regular, ratings = nearest_regular(level.level), [one.rating for one in REGULARS.values()]
    return {
        "level": level,
        "regular": regular,
        "is_below_all": level.level + level.error < min(ratings),
        "may_be_better": level.level > max(ratings) or (level.rounds >= ROUNDS_TO_TELL and is_near_flawless(rounds)),
        "is_first_guess": level.rounds < ROUNDS_TO_TELL,
        "lowest": round(level.level) - round(level.error),
        "highest": round(level.level) + round(level.error),
        "trend": _trend(rounds[-MOST_ROUNDS:]),
        "chart": _chart(dated, regular.rating),
    }


def _trend(rounds: Sequence[Played]) -> Form | None:
    """The line also moves as evidence gathers, so only the halves can say whether the play has changed."""
    half = len(rounds) // 2
    earlier, later = level_of(rounds[:half]), level_of(rounds[half:])
    return form_of(later, earlier) if earlier and later and len(rounds) >= ROUNDS_TO_TELL else None


def _chart(dated: Sequence[tuple[datetime, Played]], regulars_rating: int) -> Chart:
    """The level as it stood after evenly spaced rounds. One round gives a flat line."""
    rounds, first = [played for _, played in dated], max(1, len(dated) - ROUNDS_CHARTED + 1)
    span = len(rounds) - first
    steps = min(max(1, span), MOST_POINTS - 1)
    levels: list[Level] = [*filter(None, (level_of(rounds[: first + span * at // steps]) for at in range(steps + 1)))]
    lows, highs = ([one.level + side * one.error for one in levels] for side in (-1, 1))
    plot = Plot.around(min(*lows, regulars_rating), max(*highs, regulars_rating))

    def corners(values: Sequence[float]) -> list[tuple[int, int]]:
        return [plot.corner(at, steps, value) for at, value in enumerate(values)]

    line = corners([one.level for one in levels])
    return Chart(
        line=points_of(line),
        band=points_of(corners(highs) + corners(lows)[::-1]),
        end=line[-1],
        grid=plot.grid,
        regular=plot.height(regulars_rating),
        first=levels[0].level,
        last_round=len(rounds) if first == 1 else None,
        since=dated[first - 1][0],
        until=dated[-1][0],
    )
