"""The list of moves: every move of Basra; of Daq Arba', the flips that did something."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.analysis.grades import Verdict
from games.engine.cards import Card, Cards
from games.engine.daq_arba import Effect, Flip
from games.services.review.round_replay import positions
from games.services.review.timeline import Timeline
from games.views.common.rendering import joined, macros

from .remarks import SIGNS, VERDICT_NAMES
from .subject import Subject
from .words import written_in

Grades = Mapping[int, Mapping[str, Any]]


class Entry(NamedTuple):
    ply: int
    seat: int
    card: Card
    takes: Cards
    # What stands out: "basra" or, in Daq Arba', the flip's effect.
    event: str
    starts_deal: bool


def draw_moves(subject: Subject, rounds: range, grades: Grades, out_of_band: bool = False) -> SafeString:
    timeline, language = subject.timeline, get_language()
    drawn = [(number + 1, lines) for number in rounds if (lines := joined(_lines(subject, number, grades, language)))]
    return SafeString(
        macros("review/moves", language).move_list(
            drawn,
            subject.rules.preset.is_basra,
            listed=rounds.start + 1 if timeline.is_long else None,
            earlier=timeline.starts[rounds.start - 1] if rounds.start else None,
            after=timeline.starts[rounds.start] if rounds.start else None,
            later=timeline.starts[rounds.stop] if rounds.stop < len(timeline.rounds) else None,
            out_of_band=out_of_band,
        )
    )


def _entries(timeline: Timeline, number: int) -> Iterator[Entry]:
    if timeline.rules.preset.is_basra:
        deal = 0
        for ply, play in enumerate(timeline.end_of(number).round.plays, timeline.starts[number] + 1):
            yield Entry(ply, play.seat, play.card, play.takes, "basra" if play.basra else "", play.deal > deal)
            deal = play.deal
        return
    for game in positions(timeline.rules, timeline.rounds[number]):
        if isinstance(flip := game.last, Flip) and (flip.out or flip.effect is not Effect.NONE):
            yield Entry(game.ply, flip.seat, flip.card, (), "out" if flip.out else flip.effect.value, False)


def _lines(subject: Subject, number: int, grades: Grades, language: str) -> Iterator[str]:
    """Every value here is a number or is markup already."""
    players, rules = subject.players, subject.rules
    movers = [str(macros("review/moves", language).mover(player.name)) for player in players]
    for ply, seat, card, takes, event, starts_deal in _entries(subject.timeline, number):
        author = "" if players[seat].is_bot else subject.course.author(ply)
        verdict = grades[ply]["verdict"] if grades and not subject.course.is_played_out(ply) else ""
        marks = _marks(language, author, event, verdict)
        opening = '<li class="new-deal">' if starts_deal else "<li>"
        yield (
            f'{opening}<a class="side-{rules.side_of(seat)}" href="?ply={ply}" data-to="{ply}">'
            f'<span class="move-number">{ply}</span> {movers[seat]} {written_in(language, card, takes)}'
            f" {marks}</a></li>"
        )


@cache
def _marks(language: str, author: str, event: str, verdict: str) -> str:
    sign, name = (SIGNS.get(Verdict(verdict), ""), str(VERDICT_NAMES[Verdict(verdict)])) if verdict else ("", "")
    return str(macros("review/moves", language).marks(author, event, verdict, sign, name)).strip()
