"""The winners of past months' boards."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Case, Exists, OuterRef, QuerySet, When, Window
from django.db.models.functions import RowNumber

from basra_site.web.hooks import Question
from games.models import MonthResult, Rating
from games.models.rating import LEAST_GAIN

PLACES = 3
_WINNER = ("rating__user", "rating__user__username", "rating__user__avatar", "gain")

# Asked with a player's id in a query. An answer that holds for a winner keeps that month's winners unannounced.
winner_in_doubt = Question[OuterRef, Exists]()


class Winner(NamedTuple):
    place: int
    user_id: int
    username: str
    avatar: str
    gain: float


class Podium(NamedTuple):
    month: date
    # Empty while they are not announced.
    winners: list[Winner]


def _results(pool: str) -> QuerySet[MonthResult]:
    # With a join, SQLite would start from the ratings and read all of the pool's.
    listed = Rating.objects.filter(pk=OuterRef("rating"), pool=pool, hidden=False)
    return MonthResult.objects.filter(Exists(listed), gain__gt=LEAST_GAIN)


def _podium(month: date, rows: Sequence[Sequence[Any]]) -> Podium:
    """Each row has the month, whether its player is in doubt, and the columns of a winner."""
    if any(row[1] for row in rows):
        return Podium(month, [])
    return Podium(month, [Winner(place, *row[2:]) for place, row in enumerate(rows, 1)])


def _podiums(results: QuerySet[MonthResult], most: int | None = None) -> list[Podium]:
    doubts = [When(doubt, then=True) for doubt in winner_in_doubt.ask(OuterRef("rating__user"))]
    in_order = results.order_by("-month", "-gain", "rating_id")
    rows = in_order.values_list("month", Case(*doubts, default=False), *_WINNER)[:most]
    return [_podium(month, list(best)) for month, best in groupby(rows, key=lambda row: row[0])]


def podiums(pool: str) -> list[Podium]:
    """The latest first. A month in which nobody gained has none."""
    placed = _results(pool).annotate(place=Window(RowNumber(), partition_by="month", order_by=("-gain", "rating_id")))
    return _podiums(placed.filter(place__lte=PLACES))


def latest_podium(pool: str) -> Podium | None:
    return next(iter(_podiums(_results(pool), PLACES)), None)
