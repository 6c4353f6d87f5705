"""A rating's history as coordinates for an SVG line. They are whole numbers, which no language reformats."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, Q

from games.models import Rating, RatingChange, RatingRefund

MOST_POINTS = 80
# The plot's edges inside the picture's 360 by 150.
LEFT, RIGHT, TOP, BOTTOM = 42, 352, 10, 140
GRID_STEPS = (10, 20, 50, 100, 200, 500, 1000, 5000)
MOST_GRID_GAPS = 4


class Chart(NamedTuple):
    line: str
    area: str
    end: tuple[int, int]
    # The height and the rating of each rule.
    grid: list[tuple[int, int]]
    first: int
    since: datetime
    until: datetime
    # Where each refund left the rating.
    refunds: list[tuple[int, int]]


def charts_of(ratings: Sequence[Rating], refunds: Sequence[RatingRefund]) -> dict[str, Chart]:
    """By pool. One query reads evenly spaced matches, so a long history costs no more than a short one."""
    wanted = Q(pk__in=[])
    for rating in ratings:
        wanted |= Q(user=rating.user_id, pool=rating.pool, matches_before__in=_spaced(rating.matches + rating.voided))
    position = F("matches_before") + F("voided_before")
    samples = sorted(RatingChange.objects.filter(wanted).values_list("pool", position, "before", "created_at"))
    charts = {}
    for rating in ratings:
        if own := [sample[1:] for sample in samples if sample[0] == rating.pool]:
            charts[rating.pool] = _chart(rating, own, [refund for refund in refunds if refund.pool == rating.pool])
    return charts


def _spaced(matches: int) -> list[int]:
    points = min(matches, MOST_POINTS - 1)
    return [index * matches // points for index in range(points)]


def _chart(rating: Rating, samples: list[tuple[int, float, datetime]], refunds: list[RatingRefund]) -> Chart:
    """Each change and each refund is one step along."""
    values = {position: before for position, before, _ in samples}
    for refund in refunds:
        values |= {refund.position: refund.before, refund.position + 1: refund.after}
    # A void match took two steps.
    values[rating.matches + 2 * rating.voided] = rating.value
    rules = _rules_around(min(values.values()), max(values.values()))
    first, last = min(values), max(values)

    def height(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - rules[0]) / (rules[-1] - rules[0]))

    def corner(position: int) -> tuple[int, int]:
        return LEFT + (RIGHT - LEFT) * (position - first) // (last - first), height(values[position])

    line = " ".join(f"{x},{y}" for x, y in map(corner, sorted(values)))
    return Chart(
        line,
        area=f"{LEFT},{BOTTOM} {line} {RIGHT},{BOTTOM}",
        end=corner(last),
        grid=[(height(rule), rule) for rule in rules],
        first=round(values[first]),
        since=samples[0][2],
        until=max([rating.last_played_at, *(refund.created_at for refund in refunds)]),
        refunds=[corner(refund.position + 1) for refund in refunds],
    )


def _rules_around(lowest: float, highest: float) -> range:
    """A few round ratings, from below the lowest to above the highest."""
    for step in GRID_STEPS:
        bottom, top = math.ceil(lowest / step) - 1, math.floor(highest / step) + 1
        if top - bottom <= MOST_GRID_GAPS:
            break
    return range(bottom * step, top * step + 1, step)
