"""The geometry of every chart. Coordinates are whole numbers or text, which no language reformats."""

import math
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

# A plot's edges inside its picture of 360 by 150.
LEFT, RIGHT, TOP, BOTTOM = 42, 352, 10, 140
GRID_STEPS = (10, 20, 50, 100, 200, 500, 1000, 5000)
MOST_GRID_GAPS = 4
# A chart that stretches to any width has one unit across for each move or day, and is this high.
HEIGHT = 100


class Plot(NamedTuple):
    """Values against a ruled scale, which `site/chart_grid.html` draws."""

    # From the bottom of the scale to its top.
    rules: Sequence[int]

    @classmethod
    def around(cls, lowest: float, highest: float) -> "Plot":
        """Ruled at a few round numbers, from below the lowest to above the highest."""
        for step in GRID_STEPS:
            bottom, top = math.ceil(lowest / step) - 1, math.floor(highest / step) + 1
            if top - bottom <= MOST_GRID_GAPS:
                break
        return cls(range(bottom * step, top * step + 1, step))

    @property
    def grid(self) -> list[tuple[int, int]]:
        return [(self.height(rule), rule) for rule in self.rules]

    def height(self, value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self.rules[0]) / (self.rules[-1] - self.rules[0]))

    def corner(self, step: int, steps: int, value: float) -> tuple[int, int]:
        """A point of a line that runs from edge to edge."""
        return LEFT + (RIGHT - LEFT) * step // steps, self.height(value)

    def centred(self, place: int, places: int, value: float) -> tuple[int, int]:
        """A point in the middle of one of several equal columns."""
        return round(LEFT + (RIGHT - LEFT) / places * (place + 0.5)), self.height(value)


def points_of(corners: Sequence[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in corners)


def line_and_area(corners: Sequence[tuple[int, int]]) -> tuple[str, str]:
    line = points_of(corners)
    return line, f"{LEFT},{BOTTOM} {line} {RIGHT},{BOTTOM}"


def round_top(highest: int) -> int:
    """The lowest round number that is at least this, and whose half is whole."""
    tops = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10))
    return int(next(top for top in tops if top >= highest))


def column(place: int, value: int, top: int) -> tuple[str, str, str]:
    """Its x, y and height. A small value beside a large one must not look like none."""
    height = max(1, HEIGHT * value / top)
    return f"{place + 0.1:.1f}", f"{HEIGHT - height:.1f}", f"{height:.1f}"


def band(shares: Mapping[int, float]) -> str:
    """The outline of all that is under these shares of the height."""
    return f"M0 {HEIGHT}{''.join([f'L{_point(x, share)}' for x, share in shares.items()])}V{HEIGHT}Z"


def dot(x: int, share: float) -> str:
    return f"M{_point(x, share)}h0"


def signed_bar(start: int, end: int, value: float, tallest: float) -> str:
    """The outline of a bar that rises or falls from a middle line."""
    return f"M{start} 0V{-HEIGHT * value / tallest:.0f}H{end}V0Z"


def _point(x: int, share: float) -> str:
    return f"{x} {max(0.0, HEIGHT - HEIGHT * share):.1f}"
