"""The geometry of a bar chart. Its SVG has one unit across for each day, and stretches to any width."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from .models import Day

HEIGHT = 100


class Bar(NamedTuple):
    day: Day
    value: int
    # SVG numbers, as text so that no language formats them.
    x: str
    y: str
    height: str


class Chart(NamedTuple):
    name: str
    bars: list[Bar]
    # The values at the top, the middle and the bottom of the scale.
    scale: tuple[int, int, int]
    today: int
    highest: int


def chart_of(name: str, days: Sequence[Day]) -> Chart:
    """`name` is a field of Day."""
    values = [getattr(day, name) for day in days]
    top = _round_top(max(values))
    bars = []
    for index, (day, value) in enumerate(zip(days, values, strict=True)):
        if value:
            # A quiet day beside a busy one must not look like an empty one.
            height = max(1, HEIGHT * value / top)
            bars.append(Bar(day, value, f"{index + 0.1:.1f}", f"{HEIGHT - height:.1f}", f"{height:.1f}"))
    return Chart(name, bars, (top, top // 2, 0), values[-1], max(values))


def _round_top(highest: int) -> int:
    """The lowest round number that holds every bar, and whose half is whole."""
    tops = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10))
    return int(next(top for top in tops if top >= highest))
