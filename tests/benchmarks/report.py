"""Figures, their spread, and the table that holds them."""

import math
from statistics import median
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text


class Row(NamedTuple):
    measure: str
    figure: str
    target: str = ""
    # None for a figure that only informs.
    met: bool | None = None


def say(text):
    print(f"  {text}", flush=True)


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def spread(values, unit):
    """The median, then the least and the most."""
    extremes = f" ({min(values):.2f}–{max(values):.2f})" if len(values) > 1 else ""
    return f"{median(values):.2f} {unit}{extremes}"


def detail(measure, figure):
    return Row(f"  {measure}", figure)


def ratio_row(measure, values, yardsticks, most):
    """Each run is divided by the one beside it, so that the machine's drift cancels."""
    ratios = [value / yardstick for value, yardstick in zip(values, yardsticks, strict=True)]
    return Row(measure, spread(ratios, "×"), f"≤ {most} ×", median(ratios) <= most)


def in_turns(sides, run):
    """The sides, in an order that is reversed on every other run."""
    return list(sides)[:: -1 if run % 2 else 1]


def print_table(rows):
    table = Table("Measure", "Figure: median (least–most)", "Target", "", box=box.SIMPLE_HEAD)
    verdicts = {True: Text("met", "green"), False: Text("MISSED", "bold red"), None: Text()}
    for row in rows:
        table.add_row(Text(row.measure), Text(row.figure), Text(row.target), verdicts[row.met])
    console = Console()
    (console if console.is_terminal else Console(width=160)).print(table)
