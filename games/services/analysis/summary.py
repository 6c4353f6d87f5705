"""What a finished analysis says about the whole match, in a size that does not grow with the match."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Any, TypedDict

from games.bots.analysis import Grade, Verdict, accuracy
from games.bots.chances import turning_points
from games.engine.basra import Basra

from .outlines import Course

# Raise this when the same grades would give another summary. Stored ones are then made again when they are viewed.
VERSION = 2

FAULTS = (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)
# A long match's chart has evenly spaced points, and dots for its worst mistakes only.
SPACED_POINTS, MOST_DOTS = 120, 20


class SeatSummary(TypedDict):
    accuracy: float | None
    # How many of each of FAULTS.
    faults: list[int]


class TurnSummary(TypedDict):
    # The position after the move.
    ply: int
    # The fields of its `Play`, so that telling it needs no replay.
    play: Sequence[Any]
    # Its grade.
    fault: dict[str, Any]
    # The chance of the side that made it.
    before: float
    after: float


class Summary(TypedDict):
    version: int
    # The chart's points: a ply, and each side's chance there.
    points: list[tuple[int, Sequence[float]]]
    # The ply and the verdict of mistakes and blunders. Each is at one of the points.
    dots: list[tuple[int, str]]
    seats: list[SeatSummary]
    turns: list[TurnSummary]


def summarise(course: Course, grades: Sequence[dict[str, Any]], chances: Sequence[Sequence[float]]) -> Summary:
    timeline = course.timeline
    # Leaves out the moves that a player is not to be judged by.
    own = {ply: Grade.from_dict(grade) for ply, grade in enumerate(grades, 1) if course.is_own_move(ply)}
    moves = range(1, len(grades) + 1)
    sides = [timeline.rules.side_of(timeline.mover(ply)) for ply in moves]
    turns = turning_points(chances, [own.get(ply) for ply in moves], sides=sides)
    slips = [ply for ply, grade in own.items() if grade.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)]
    plies: Sequence[int] = range(len(chances))
    if timeline.is_long:
        slips = sorted(sorted(slips, key=lambda ply: -own[ply].severity)[:MOST_DOTS])
        spaced = plies[:: ceil(len(plies) / SPACED_POINTS)]
        plies = sorted({*spaced, plies[-1], *slips, *(turn.ply + after for turn in turns for after in (0, 1))})
    return Summary(
        version=VERSION,
        points=[(ply, chances[ply]) for ply in plies],
        dots=[(ply, own[ply].verdict.value) for ply in slips],
        seats=[
            _seat([grade for ply, grade in own.items() if timeline.mover(ply) == seat])
            for seat in range(timeline.rules.players)
        ],
        turns=[_turn(course, turn.ply + 1, own[turn.ply + 1], chances) for turn in turns],
    )


def _seat(grades: Sequence[Grade]) -> SeatSummary:
    verdicts = Counter(grade.verdict for grade in grades)
    return SeatSummary(accuracy=accuracy(grades), faults=[verdicts[fault] for fault in FAULTS])


def _turn(course: Course, ply: int, grade: Grade, chances: Sequence[Sequence[float]]) -> TurnSummary:
    game = course.timeline[ply]
    assert isinstance(game, Basra) and game.last
    side = game.rules.side_of(game.last.seat)
    return TurnSummary(
        ply=ply, play=game.last, fault=grade.as_dict(), before=chances[ply - 1][side], after=chances[ply][side]
    )
