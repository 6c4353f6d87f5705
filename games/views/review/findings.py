"""What a finished analysis says about one position, and about the whole match."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots.analysis import Grade, Verdict, accuracy
from games.bots.chances import turning_points
from games.models import Analysis

from .commentary import move_told
from .remarks import Remark
from .subject import Player, Subject

FAULTS = (Verdict.INACCURACY, Verdict.MISTAKE, Verdict.BLUNDER)


class Lesson(NamedTuple):
    # On the move just made.
    remark: Remark | None
    # Each side's name and its chance of the match, in per cent.
    chances: list[tuple[SafeString, int]]


class Report(NamedTuple):
    player: Player
    side: int
    accuracy: float | None
    # How many of each of FAULTS.
    faults: list[int]


class Turn(NamedTuple):
    # The position after the move.
    ply: int
    told: SafeString
    fault: Remark | None
    # The side whose chance rose, and by how many in a hundred.
    gainer: SafeString
    swing: int


def lesson_at(subject: Subject, stored: Analysis, ply: int) -> Lesson:
    return Lesson(
        Remark(Grade.from_dict(stored.grades[ply - 1])) if ply else None,
        [(subject.side_name(side), round(100 * chance)) for side, chance in enumerate(stored.chances[ply])],
    )


def own_grades(subject: Subject, grades: Sequence[Grade]) -> list[Grade | None]:
    """None for each move that its player is not to be judged by."""
    return [grade if subject.is_own_move(ply) else None for ply, grade in enumerate(grades, 1)]


def reports(subject: Subject, own: Sequence[Grade | None]) -> list[Report]:
    made = []
    for seat, player in enumerate(subject.players):
        grades = [grade for ply, grade in enumerate(own, 1) if grade and subject.mover(ply) == seat]
        verdicts = Counter(grade.verdict for grade in grades)
        made.append(Report(player, subject.rules.side_of(seat), accuracy(grades), [verdicts[each] for each in FAULTS]))
    return made


def turns(subject: Subject, chances: Sequence[Sequence[float]], own: Sequence[Grade | None]) -> list[Turn]:
    return [
        Turn(
            ply=point.ply + 1,
            told=move_told(subject, point.ply + 1),
            fault=Remark(grade) if (grade := own[point.ply]) and grade.is_fault else None,
            gainer=subject.side_name(point.side),
            swing=round(100 * point.swing),
        )
        for point in turning_points(chances, own)
    ]
