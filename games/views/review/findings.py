"""What a finished analysis says about one position, and about the whole match."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots.analysis import Grade
from games.engine.rounds import Play
from games.services.analysis.results import Results
from games.services.analysis.summary import Summary

from .commentary import play_told
from .remarks import Remark
from .subject import Player, Subject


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


def lesson_at(subject: Subject, results: Results, ply: int) -> Lesson:
    return Lesson(
        Remark(Grade.from_dict(results.grades[ply])) if ply else None,
        [(subject.side_name(side), round(100 * chance)) for side, chance in enumerate(results.chances[ply])],
    )


def reports(subject: Subject, summary: Summary) -> list[Report]:
    return [
        Report(subject.players[seat], subject.rules.side_of(seat), figures["accuracy"], figures["faults"])
        for seat, figures in enumerate(summary["seats"])
    ]


def turns(subject: Subject, summary: Summary) -> list[Turn]:
    return [
        Turn(
            ply=turn["ply"],
            told=play_told(subject, Play(*turn["play"])),
            fault=Remark(Grade.from_dict(turn["fault"])) if turn["fault"] else None,
            gainer=subject.side_name(turn["side"]),
            swing=round(100 * turn["swing"]),
        )
        for turn in summary["turns"]
    ]
