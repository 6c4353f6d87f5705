"""What a finished analysis says about one position, and about the whole match."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.analysis.grades import Grade
from games.engine.rounds import Play
from games.services.review.results import Results
from games.services.review.summary import FAULTS, MISTAKES_KEPT, Summary, TurnSummary

from .commentary import play_told
from .players import Player
from .remarks import VERDICT_NAMES, Remark
from .subject import Subject


class Lesson(NamedTuple):
    # On the move just made, unless that was one of the quick moves that finish a match.
    remark: Remark | None
    # Each side's name and its chance of the match, in per cent.
    chances: list[tuple[SafeString, int]]


class Report(NamedTuple):
    player: Player
    side: int
    accuracy: float | None
    # The name of each of FAULTS, and how many there were.
    faults: list[tuple[str, int]]


class Turn(NamedTuple):
    # The position after the move.
    ply: int
    told: SafeString
    fault: Remark
    # The side that made the move, and its chance in per cent.
    name: SafeString
    before: int
    after: int


def lesson_at(subject: Subject, results: Results, ply: int) -> Lesson:
    return Lesson(
        Remark(Grade.from_dict(results.grades[ply])) if ply and not subject.course.is_played_out(ply) else None,
        [(subject.side_name(side), round(100 * chance)) for side, chance in enumerate(results.chances[ply])],
    )


def reports(subject: Subject, summary: Summary) -> list[Report]:
    names = [str(VERDICT_NAMES[fault]) for fault in FAULTS]
    return [
        Report(
            subject.players[seat],
            subject.rules.side_of(seat),
            figures["accuracy"],
            list(zip(names, figures["faults"], strict=True)),
        )
        for seat, figures in enumerate(summary["seats"])
    ]


def turns(subject: Subject, summary: Summary) -> list[Turn]:
    return [_turn(subject, turn) for turn in summary["turns"]]


def costliest(subject: Subject, summary: Summary) -> list[Turn]:
    """The viewer's own mistakes, or for anyone else the whole table's."""
    seats = summary["seats"] if subject.own_seat is None else [summary["seats"][subject.own_seat]]
    mistakes = sorted((each for seat in seats for each in seat["mistakes"]), key=lambda each: -each["fault"]["loss"])
    return [_turn(subject, each) for each in mistakes[:MISTAKES_KEPT]]


def _turn(subject: Subject, turn: TurnSummary) -> Turn:
    return Turn(
        ply=turn["ply"],
        told=play_told(subject, Play(*turn["play"])),
        fault=Remark(Grade.from_dict(turn["fault"])),
        name=subject.side_name(subject.rules.side_of(subject.timeline.mover(turn["ply"]))),
        before=round(100 * turn["before"]),
        after=round(100 * turn["after"]),
    )
