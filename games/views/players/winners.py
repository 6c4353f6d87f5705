"""The winners of past months' boards."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet, Window
from django.db.models.functions import RowNumber

from games.models import MonthResult, Rating
from games.models.rating import LEAST_GAIN

PLACES = 3
_WINNER = ("rating__user", "rating__user__username", "rating__user__avatar", "gain")


class Winner(NamedTuple):
    place: int
    user_id: int
    username: str
    avatar: str
    gain: float


class Podium(NamedTuple):
    month: date
    winners: list[Winner]


def _results(pool: str) -> QuerySet[MonthResult]:
    # With a join, SQLite would start from the ratings and read all of the pool's.
    listed = Rating.objects.filter(pk=OuterRef("rating"), pool=pool, hidden=False)
    return MonthResult.objects.filter(Exists(listed), gain__gt=LEAST_GAIN)


def _podiums(results: QuerySet[MonthResult], most: int | None = None) -> list[Podium]:
    rows = results.order_by("-month", "-gain", "rating_id").values_list("month", *_WINNER)[:most]
    return [
        Podium(month, [Winner(place, *row[1:]) for place, row in enumerate(best, 1)])
        for month, best in groupby(rows, key=lambda row: row[0])
    ]


def podiums(pool: str) -> list[Podium]:
    """The latest first. A month in which nobody gained has none."""
    placed = _results(pool).annotate(place=Window(RowNumber(), partition_by="month", order_by=("-gain", "rating_id")))
    return _podiums(placed.filter(place__lte=PLACES))


def latest_podium(pool: str) -> Podium | None:
    return next(iter(_podiums(_results(pool), PLACES)), None)
