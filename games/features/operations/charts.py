"""One figure of each day, as a bar chart."""

from collections.abc import Sequence
from typing import NamedTuple

from games.extension import column, round_top

from .models import Day


class Bar(NamedTuple):
    day: Day
    value: int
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
    top = round_top(max(values))
    bars = [Bar(days[place], value, *column(place, value, top)) for place, value in enumerate(values) if value]
    return Chart(name, bars, (top, top // 2, 0), values[-1], max(values))
