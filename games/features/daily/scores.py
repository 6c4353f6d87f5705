"""Percentages and standings. However many have played, each takes a fixed number of queries."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from accounts.models import User

from .models import BOARDS, Attempt, Board, BotRound, Day, Score

MOST_LISTED = 50
# A slow calculation is reused for this many times as long as it took, so that a crowd cannot keep a core busy with it.
SLOW_SECONDS, REUSE = 0.05, 20

_recent: dict[tuple[date, date], tuple[float, dict[int, float]]] = {}


class Standing(NamedTuple):
    place: int
    user: User
    score: float


def scored() -> QuerySet[Attempt]:
    return Attempt.objects.filter(practice=False, result__isnull=False)


def fields_of(boards: Collection[Board]) -> dict[int, Counter[int]]:
    """For each board's id, how many people and bots had each result."""
    fields: dict[int, Counter[int]] = defaultdict(Counter)
    for rows in (scored(), BotRound.objects):
        for board_id, result, count in (
            rows.filter(board__in=boards).values_list("board", "result").annotate(Count("pk"))
        ):
            fields[board_id][result] += count
    return fields


def percentage(field: Mapping[int, int], result: int, is_in_field: bool = True) -> float:
    """The share of the other results that this one beats, counting half of those that it equals."""
    others = sum(field.values()) - is_in_field
    beaten = sum(count for other, count in field.items() if other < result)
    return 100 * (beaten + (field.get(result, 0) - is_in_field) / 2) / others if others > 0 else 50.0


def scores_of(days: Collection[date]) -> dict[int, float]:
    """Each player's sum over these days, from their results."""
    boards = list(Board.objects.filter(day__in=days))
    # The results are read first, so that each of them is in its field.
    results = list(scored().filter(board__in=boards).values_list("user", "board", "result"))
    worth = {
        (pk, one): percentage(field, one) / len(BOARDS) for pk, field in fields_of(boards).items() for one in field
    }
    scores: dict[int, float] = defaultdict(float)
    for user_id, board_id, result in results:
        scores[user_id] += worth[board_id, result or 0]
    return scores


def _totals(first: date, last: date) -> dict[int, float]:
    """The best first."""
    began = time.monotonic()
    good_until, totals = _recent.get((first, last), (0.0, {}))
    if began < good_until:
        return totals
    days = dict(Day.objects.filter(date__range=(first, last), void=False).values_list("date", "closed"))
    open_days = [day for day, closed in days.items() if not closed]
    scores = Counter(scores_of(open_days))
    stored = Score.objects.filter(day__in=days.keys() - open_days, user__is_active=True)
    scores.update(dict(stored.values_list("user").annotate(Sum("value"))))
    gone = set(scored().filter(board__day__in=open_days, user__is_active=False).values_list("user", flat=True))
    totals = {pk: round(score, 6) for pk, score in scores.most_common() if pk not in gone}
    if (took := time.monotonic() - began) > SLOW_SECONDS and len(totals) > 1000:
        if len(_recent) > 8:
            _recent.clear()
        _recent[first, last] = (began + REUSE * took, totals)
    return totals


def standings(first: date, last: date, viewer_id: int | None, among: Collection[int] | None = None) -> list[Standing]:
    """The top of the list, and then the viewer if they are further down. Equal scores share a place."""
    totals, members = _totals(first, last), None if among is None else set(among)
    shown, place, above = [], 0, None
    for position, pk in enumerate((pk for pk in totals if members is None or pk in members), 1):
        if totals[pk] != above:
            place, above = position, totals[pk]
        if position <= MOST_LISTED or pk == viewer_id:
            shown.append((place, pk))
    users = User.objects.in_bulk([pk for _, pk in shown])
    return [Standing(place, users[pk], totals[pk]) for place, pk in shown]
