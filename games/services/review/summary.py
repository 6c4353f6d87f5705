"""What a finished analysis says about the whole match, in a size that does not grow with the match."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, TypedDict

from games.analysis.chances import turning_points
from games.analysis.grades import Grade, Verdict, accuracy
from games.analysis.luck.deals import DealLuck
from games.engine.basra import Basra
from games.packing import unpack

from .course import Course
from .forecasts import final_chances, without_leavers
from .job import Graded, joined
from .luck_summary import LuckSummary, summarise_luck
from .old_reasons import with_true_reason

# Raise this when the same grades would give another summary. Stored ones are then made again when they are viewed.
VERSION = 6

FAULTS = (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)
# A long match's chart has evenly spaced points, and dots for its worst mistakes only.
SPACED_POINTS, MOST_DOTS = 120, 20
MISTAKES_KEPT = 3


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


class Cost(TypedDict):
    """A seat's faults that have one reason. Points are the expected points lost, as the review shows them."""

    count: int
    points: float
    # The position after the worst of them, and its points.
    ply: int
    worst: float


class SeatSummary(TypedDict):
    accuracy: float | None
    # How many of each of FAULTS.
    faults: list[int]
    # Its worst faults, in order.
    mistakes: list[TurnSummary]
    # By the reason's code.
    costs: dict[str, Cost]
    # The ply of its finest move, and the points that other moves would have lost there.
    best: tuple[int, float] | None


class Summary(TypedDict):
    version: int
    # The chart's points: a ply, and each side's chance there.
    points: list[tuple[int, Sequence[float]]]
    # The ply and the verdict of mistakes and blunders. Each is at one of the points.
    dots: list[tuple[int, str]]
    seats: list[SeatSummary]
    turns: list[TurnSummary]
    # None until it has been worked out.
    luck: LuckSummary | None


def summary_from(course: Course, packed_rounds: Iterable[bytes], has_luck: bool) -> Summary:
    """A worker can run this."""
    grades, forecasts, luck = joined(Graded(**unpack(each)) for each in packed_rounds)
    chances = [without_leavers(course, ply, forecast) for ply, forecast in enumerate(forecasts)]
    summary = _summarise(course, grades, chances, luck if has_luck else None)
    if course.places:
        # Only now, so that the last move is not blamed for what a resignation or the clock decided.
        summary["points"][-1] = (course.timeline.last_ply, final_chances(course))
    return summary


def _summarise(
    course: Course,
    grades: Sequence[dict[str, Any]],
    chances: Sequence[Sequence[float]],
    luck: Sequence[DealLuck] | None,
) -> Summary:
    timeline = course.timeline
    # Leaves out the moves that a player is not to be judged by.
    own = {ply: Grade.from_dict(grade) for ply, grade in enumerate(grades, 1) if course.is_own_move(ply)}
    for ply in [ply for ply, grade in own.items() if grade.is_fault and not grade.reason]:
        own[ply] = Grade.from_dict(with_true_reason(timeline, ply, grades[ply - 1]))
    moves = range(1, len(grades) + 1)
    sides = [timeline.rules.side_of(timeline.mover(ply)) for ply in moves]
    turns = turning_points(chances, [own.get(ply) for ply in moves], sides)
    slips = [ply for ply, grade in own.items() if grade.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)]
    plies: Sequence[int] = range(len(chances))
    if timeline.is_long:
        slips = sorted(sorted(slips, key=lambda ply: -own[ply].severity)[:MOST_DOTS])
        spaced = plies[:: ceil(len(plies) / SPACED_POINTS)]
        plies = sorted({*spaced, plies[-1], *slips, *(turn + after for turn in turns for after in (0, 1))})
    return Summary(
        version=VERSION,
        points=[(ply, chances[ply]) for ply in plies],
        dots=[(ply, own[ply].verdict.value) for ply in slips],
        seats=[
            _seat(course, {ply: grade for ply, grade in own.items() if timeline.mover(ply) == seat}, chances)
            for seat in range(timeline.rules.players)
        ],
        turns=[_turn(course, turn + 1, own[turn + 1], chances) for turn in turns],
        luck=None if luck is None else summarise_luck(timeline, luck),
    )


def _seat(course: Course, grades: dict[int, Grade], chances: Sequence[Sequence[float]]) -> SeatSummary:
    verdicts = Counter(grade.verdict for grade in grades.values())
    worst_first = sorted((ply for ply, grade in grades.items() if grade.is_fault), key=lambda ply: -grades[ply].loss)
    costs: dict[str, Cost] = {}
    for ply in worst_first:
        reason, points = grades[ply].reason, grades[ply].loss
        assert reason
        cost = costs.setdefault(reason.code.value, Cost(count=0, points=0, ply=ply, worst=points))
        cost["count"], cost["points"] = cost["count"] + 1, round(cost["points"] + points, 2)
    return SeatSummary(
        accuracy=accuracy(grades.values()),
        faults=[verdicts[fault] for fault in FAULTS],
        mistakes=[_turn(course, ply, grades[ply], chances) for ply in worst_first[:MISTAKES_KEPT]],
        costs=costs,
        best=_finest(course, grades),
    )


def _finest(course: Course, grades: dict[int, Grade]) -> tuple[int, float] | None:
    """The best move that was hardest to find. A basra is left out, being a moment already."""
    basras = dict(course.timeline.hauls)
    stakes = {
        ply: round(grade.choice.usual + grade.choice.room, 2) if grade.choice else 0
        for ply, grade in grades.items()
        if grade.verdict is Verdict.BEST and ply not in basras
    }
    return max(stakes.items(), key=lambda each: each[1], default=None)


def _turn(course: Course, ply: int, grade: Grade, chances: Sequence[Sequence[float]]) -> TurnSummary:
    game = course.timeline[ply]
    assert isinstance(game, Basra) and game.last
    side = game.rules.side_of(game.last.seat)
    return TurnSummary(
        ply=ply, play=game.last, fault=grade.as_dict(), before=chances[ply - 1][side], after=chances[ply][side]
    )
