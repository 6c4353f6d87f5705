"""The chart of chances: one band for each side, a move wide for each move and 100 high in all."""

from collections.abc import Sequence
from typing import NamedTuple

from games.bots.analysis import Grade, Verdict

from .subject import Subject


class Band(NamedTuple):
    side: int
    outline: str


class Chart(NamedTuple):
    # The tallest first, as each is painted over the last.
    bands: list[Band]
    round_starts: list[int]
    # Each mistake or blunder: its verdict and a path that is one dot.
    dots: list[tuple[str, str]]


def chart_of(subject: Subject, chances: Sequence[Sequence[float]], own: Sequence[Grade | None]) -> Chart:
    rules, positions = subject.rules, subject.positions
    lowest = rules.side_of(subject.own_seat or 0)
    from_the_bottom = [(lowest + step) % rules.sides for step in range(rules.sides)]

    def top_of(layer: int, ply: int) -> str:
        return f"{max(0.0, 100 - 100 * sum(chances[ply][side] for side in from_the_bottom[: layer + 1])):.1f}"

    bands = [
        Band(side, f"M0 100{''.join(f'L{ply} {top_of(layer, ply)}' for ply in range(len(chances)))}V100Z")
        for layer, side in enumerate(from_the_bottom)
    ]
    dots = [
        (grade.verdict.value, f"M{ply} {top_of(min(layer, rules.sides - 2), ply)}h0")
        for ply, grade in enumerate(own, 1)
        if grade and grade.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)
        for layer in [from_the_bottom.index(rules.side_of(subject.mover(ply)))]
    ]
    starts = [ply for ply in range(1, len(positions)) if positions[ply].rounds_dealt > positions[ply - 1].rounds_dealt]
    return Chart(bands[::-1], starts, dots)
