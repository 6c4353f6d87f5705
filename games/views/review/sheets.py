"""A match's result, each round's score and the list of moves."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots.analysis import Grade
from games.engine.basra import Basra
from games.engine.daq_arba import Effect
from games.engine.moves import Move
from games.views.common.score_sheet import draw_score_sheet

from .remarks import Remark
from .subject import Player, Subject
from .words import written


class Finisher(NamedTuple):
    side: int
    players: list[Player]
    place: int | None
    points: int | None


class ScoreSheet(NamedTuple):
    number: int
    points: list[int]
    html: SafeString


class Entry(NamedTuple):
    ply: int
    round: int
    side: int
    name: str
    move: SafeString
    author: str
    # What stands out: "basra" or, in Daq Arba', the flip's effect.
    event: str
    starts_deal: bool
    remark: Remark | None


def finishers(subject: Subject) -> list[Finisher]:
    game, rules = subject.positions[-1], subject.rules
    sides = [
        Finisher(
            side,
            [subject.players[seat] for seat in rules.seats_of(side)],
            subject.places[side] if subject.places else None,
            game.points[side] if isinstance(game, Basra) else None,
        )
        for side in range(rules.sides)
    ]
    return sorted(sides, key=lambda side: side.place or 0)


def sheet_at(subject: Subject, ply: int) -> ScoreSheet | None:
    """The itemised score of the round that ended on this move, if one did."""
    game, before = subject.positions[ply], subject.positions[max(0, ply - 1)]
    if not (isinstance(game, Basra) and isinstance(before, Basra)):
        return None
    if len(game.finished_rounds) == len(before.finished_rounds):
        return None
    score = game.finished_rounds[-1]
    rules = subject.rules
    names = [[subject.players[seat].name for seat in rules.seats_of(side)] for side in range(rules.sides)]
    html = draw_score_sheet(score.number, names, score.sides, game.banked_points, score)
    return ScoreSheet(score.number + 1, [side.points for side in score.sides], html)


def score_sheets(subject: Subject) -> list[ScoreSheet]:
    return [sheet for ply in range(len(subject.positions)) if (sheet := sheet_at(subject, ply))]


def moves_by_round(subject: Subject, grades: Sequence[Grade] = ()) -> list[tuple[int, list[Entry]]]:
    """Every move of Basra; of Daq Arba', the flips that did something."""
    entries, deal = [], 0
    for ply, game in enumerate(subject.positions):
        if game.last is None:
            continue
        starts_deal = False
        if isinstance(game, Basra):
            move, event = game.last.move, "basra" if game.last.basra else ""
            starts_deal, deal = game.last.deal > deal, game.last.deal
        elif game.last.out or game.last.effect is not Effect.NONE:
            move, event = Move(game.last.card), "out" if game.last.out else game.last.effect.value
        else:
            continue
        seat = game.last.seat
        entries.append(
            Entry(
                ply=ply,
                round=subject.positions[ply - 1].rounds_dealt,
                side=subject.rules.side_of(seat),
                name=subject.players[seat].name,
                move=written(move),
                author="" if subject.players[seat].is_bot else subject.authors[ply - 1],
                event=event,
                starts_deal=starts_deal,
                remark=Remark(grades[ply - 1]) if grades else None,
            )
        )
    return [(number, list(moves)) for number, moves in groupby(entries, lambda entry: entry.round)]
