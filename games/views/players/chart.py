"""A rating's history as coordinates for an SVG line. They are whole numbers, which no language reformats."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from games.models import Rating, RatingChange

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


def charts_of(ratings: Sequence[Rating]) -> dict[str, Chart]:
    """By pool. One query reads evenly spaced matches, so a long history costs no more than a short one."""
    wanted = Q(pk__in=[])
    for rating in ratings:
        wanted |= Q(user=rating.user_id, pool=rating.pool, matches_before__in=_spaced(rating.matches))
    samples = sorted(RatingChange.objects.filter(wanted).values_list("pool", "matches_before", "before", "created_at"))
    charts = {}
    for rating in ratings:
        if own := [sample for sample in samples if sample[0] == rating.pool]:
            points = [(matches, value) for _, matches, value, _ in own]
            charts[rating.pool] = _draw([*points, (rating.matches, rating.value)], since=own[0][3])
    return charts


def _spaced(matches: int) -> list[int]:
    points = min(matches, MOST_POINTS - 1)
    return [index * matches // points for index in range(points)]


def _draw(points: list[tuple[int, float]], since: datetime) -> Chart:
    values = [value for _, value in points]
    rules = _rules_around(min(values), max(values))
    first, last = points[0][0], points[-1][0]

    def height(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - rules[0]) / (rules[-1] - rules[0]))

    corners = [(LEFT + (RIGHT - LEFT) * (matches - first) // (last - first), height(v)) for matches, v in points]
    line = " ".join(f"{x},{y}" for x, y in corners)
    area = f"{LEFT},{BOTTOM} {line} {RIGHT},{BOTTOM}"
    return Chart(line, area, corners[-1], [(height(rule), rule) for rule in rules], round(values[0]), since)


def _rules_around(lowest: float, highest: float) -> range:
    """A few round ratings, from below the lowest to above the highest."""
    for step in GRID_STEPS:
        bottom, top = math.ceil(lowest / step) - 1, math.floor(highest / step) + 1
        if top - bottom <= MOST_GRID_GAPS:
            break
    return range(bottom * step, top * step + 1, step)
