"""A rating's history as a line. Like the peak, it leaves out void matches and their refunds."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.db.models import F, IntegerField, OuterRef, Q, Subquery, Value

from games.models import Rating, RatingChange, RatingRefund
from games.views.common.charts import Plot, line_and_area

MOST_POINTS = 80


class Chart(NamedTuple):
    line: str
    area: str
    end: tuple[int, int]
    # The height and the rating of each rule.
    grid: list[tuple[int, int]]
    first: int
    since: datetime
    until: datetime
    # Where void matches were left out.
    voids: list[tuple[int, int]]


class _Change(NamedTuple):
    pool: str
    matches_before: int
    voided_before: int
    before: float
    after: float
    created_at: datetime
    # The `position` of its refund, if its match is void.
    refunded_at: int | None


def charts_of(ratings: Sequence[Rating]) -> dict[str, Chart]:
    """By pool. One query reads evenly spaced matches and the void ones, so a long history costs no more."""
    spaced = Q(pk__in=[])
    for rating in ratings:
        spaced |= Q(user=rating.user_id, pool=rating.pool, matches_before__in=_spaced(rating.matches + rating.voided))
    columns = _Change._fields
    wanted = RatingChange.objects.filter(spaced).annotate(refunded_at=Value(None, IntegerField())).values_list(*columns)
    if players := {rating.user_id for rating in ratings if rating.voided}:
        refunds = RatingRefund.objects.filter(user__in=players)
        own = refunds.filter(match=OuterRef("match"), user=OuterRef("user"))
        void = RatingChange.objects.filter(user__in=players, match__in=refunds.values("match"))
        refunded_at = Subquery(own.values(position=F("matches_before") + F("voided_before")))
        wanted = wanted.union(void.annotate(refunded_at=refunded_at).values_list(*columns), all=True)
    changes = sorted(map(_Change._make, wanted), key=lambda change: change.matches_before)
    charts = {}
    for rating in ratings:
        if rating.matches and (own_changes := [change for change in changes if change.pool == rating.pool]):
            charts[rating.pool] = _chart(rating, own_changes)
    return charts


def _spaced(matches: int) -> list[int]:
    points = min(matches, MOST_POINTS - 1)
    return [index * matches // points for index in range(points)]


def _chart(rating: Rating, changes: list[_Change]) -> Chart:
    """Each match that counts is one step along."""
    voids = [change for change in changes if change.refunded_at is not None]
    void_numbers = [void.matches_before for void in voids]
    # A void match's points were in the rating from its own entry until its refund's.
    moves = sorted(
        move
        for void in voids
        for move in ((_position(void), void.after - void.before), (void.refunded_at or 0, void.before - void.after))
    )
    positions, held = [position for position, _ in moves], [0, *accumulate(points for _, points in moves)]

    def step_of(change: _Change) -> int:
        return change.matches_before - bisect_left(void_numbers, change.matches_before)

    marked = voids[-MOST_POINTS:]
    values = {
        step_of(change): change.before - held[bisect_left(positions, _position(change))]
        for change in (*(change for change in changes if change.refunded_at is None), *marked)
    }
    values[rating.matches] = rating.value
    plot = Plot.around(min(values.values()), max(values.values()))
    first, last = min(values), max(values)

    def corner(step: int) -> tuple[int, int]:
        return plot.corner(step - first, max(1, last - first), values[step])

    left_out = set(void_numbers)
    counted = (change.created_at for change in changes if change.matches_before not in left_out)
    return Chart(
        *line_and_area([corner(step) for step in sorted(values)]),
        end=corner(last),
        grid=plot.grid,
        first=round(values[first]),
        since=next(counted, rating.last_played_at),
        until=rating.last_played_at,
        voids=sorted({corner(step_of(void)) for void in marked}),
    )


def _position(change: _Change) -> int:
    return change.matches_before + change.voided_before
