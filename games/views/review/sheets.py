"""A match's result and each round's score."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.views.common.rendering import macros
from games.views.common.score_sheet import draw_score_sheet

from .players import Player
from .subject import Subject


class Member(NamedTuple):
    player: Player
    has_won: bool
    has_left: bool


class Finisher(NamedTuple):
    side: int
    members: list[Member]
    place: int | None
    points: int | None


class ScoreSheet(NamedTuple):
    number: int
    points: list[int]
    html: SafeString


def finishers(subject: Subject) -> list[Finisher]:
    rules = subject.rules
    sides = [
        Finisher(
            side,
            [
                Member(subject.players[seat], seat in subject.winners, seat in subject.course.leavers)
                for seat in rules.seats_of(side)
            ],
            subject.places[side] if subject.places else None,
            # In Basra a standing begins with the points.
            standing[0] if rules.preset.is_basra else None,
        )
        for side, standing in enumerate(subject.timeline.standings)
    ]
    return sorted(sides, key=lambda side: side.place or 0)


def sheet_at(subject: Subject, ply: int) -> ScoreSheet | None:
    """The itemised score of the round that ended on this move, if one did."""
    number = subject.timeline.round_of_move(ply)
    return _sheet_of(subject, number) if ply == subject.timeline.starts[number + 1] else None


def _sheet_of(subject: Subject, number: int) -> ScoreSheet | None:
    if not subject.rules.preset.is_basra or (game := subject.timeline.end_of(number)).turn is not None:
        return None
    score = game.finished_rounds[-1]
    rules = subject.rules
    names = [[subject.players[seat].name for seat in rules.seats_of(side)] for side in range(rules.sides)]
    is_last = subject.places is not None and game.ply == subject.last_ply
    html = draw_score_sheet(rules, score.number, names, score.sides, game.banked_points, score, is_last)
    return ScoreSheet(score.number + 1, [side.points for side in score.sides], html)


def draw_score_sheets(subject: Subject, rounds: range, out_of_band: bool = False) -> SafeString | None:
    sheets = [sheet for number in rounds if (sheet := _sheet_of(subject, number))]
    return SafeString(macros("review/papers", get_language()).score_sheets(sheets, out_of_band)) if sheets else None


def draw_round_links(subject: Subject) -> SafeString | None:
    """A link to each round's deal, for a match that is too long to list whole."""
    if not subject.timeline.is_long:
        return None
    return SafeString(macros("review/papers", get_language()).round_links(subject.timeline.starts[:-1]))
