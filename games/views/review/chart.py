"""The chart of chances: one band for each side, a move wide for each move and 100 high in all."""

from itertools import accumulate
from math import ceil
from typing import NamedTuple

from games.services.review.summary import Summary
from games.views.common.charts import band, dot

from .subject import Subject

# With more rounds than this, only some have a line.
MOST_ROUND_LINES = 10


class Band(NamedTuple):
    side: int
    outline: str


class Chart(NamedTuple):
    # The tallest first, as each is painted over the last.
    bands: list[Band]
    round_starts: list[int]
    # Each mistake or blunder: its verdict and a path that is one dot.
    dots: list[tuple[str, str]]


def chart_of(subject: Subject, summary: Summary) -> Chart:
    rules, timeline = subject.rules, subject.timeline
    lowest = rules.side_of(subject.own_seat or 0)
    from_the_bottom = [(lowest + step) % rules.sides for step in range(rules.sides)]
    tops = {ply: [*accumulate(chances[side] for side in from_the_bottom)] for ply, chances in summary["points"]}
    bands = [
        Band(side, band({ply: top[layer] for ply, top in tops.items()})) for layer, side in enumerate(from_the_bottom)
    ]
    dots = [
        (verdict, dot(ply, tops[ply][min(layer, rules.sides - 2)]))
        for ply, verdict in summary["dots"]
        for layer in [from_the_bottom.index(rules.side_of(timeline.mover(ply)))]
    ]
    every = ceil(len(timeline.rounds) / MOST_ROUND_LINES)
    return Chart(bands[::-1], timeline.starts[every:-1:every], dots)
