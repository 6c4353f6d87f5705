"""One position as it is drawn, with every hand open."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language, get_language_bidi

from games.engine.basra import Basra
from games.engine.cards import Card, Cards
from games.engine.daq_arba import DaqArba, Effect
from games.engine.moves import Move
from games.views.common.rendering import macros

from .commentary import result_told
from .subject import Player, Subject

# Anticlockwise from the bottom.
CHAIRS = {2: ("bottom", "top"), 3: ("bottom", "right", "left"), 4: ("bottom", "right", "top", "left")}
# Past this many cards, those on the floor are drawn smaller.
ROOMY_FLOOR, FULL_FLOOR = 5, 12


class Shown(NamedTuple):
    """A card, and the CSS classes that mark it."""

    card: Card
    marks: str


@dataclass(frozen=True, slots=True)
class Chair:
    seat: int
    side: int
    where: str
    player: Player
    on_turn: bool
    has_left: bool
    hand: tuple[Shown, ...] = ()
    points: int = 0
    # The side's pile this round in Basra; the face-down stack in Daq Arba'.
    cards: int = 0
    basras: Cards = ()
    face_down: bool = False


@dataclass(frozen=True, slots=True)
class Board:
    chairs: tuple[Chair, ...]
    floor: tuple[Shown, ...]
    # The move just made: its card, then what it took.
    played: Shown | None
    taken: tuple[Shown, ...]

    @property
    def crowding(self) -> str:
        return "roomy" if len(self.floor) <= ROOMY_FLOOR else "full" if len(self.floor) <= FULL_FLOOR else "packed"


def board_at(subject: Subject, ply: int, lit: Move | None = None, trying: bool = False) -> Board:
    """The cards of the move `lit` are marked, wherever they now lie. Someone trying a move sees only that hand."""
    game = subject.timeline[ply]
    marks = dict.fromkeys((lit.card, *lit.takes), "tried" if trying else "better") if lit else {}
    if isinstance(game, DaqArba):
        marks = dict.fromkeys(game.burnt, "burnt")
        floor = game.pile
        taken = game.last.pile_before if game.last and game.last.effect is Effect.TAKES else ()
    else:
        floor, taken = game.round.floor, game.last.takes if game.last else ()

    def shown(cards: Cards) -> tuple[Shown, ...]:
        return tuple(Shown(card, marks.get(card, "")) for card in cards)

    played = shown((game.last.card,))[0] if game.last else None
    laid = played.card if played and not _new_round(subject, ply) else None
    return Board(
        chairs=tuple(
            _chair(subject, ply, seat, shown(game.round.hands[seat]) if isinstance(game, Basra) else (), trying)
            for seat in range(subject.rules.players)
        ),
        floor=tuple(Shown(card, f"{marks} laid" if card == laid else marks) for card, marks in shown(floor)),
        played=played,
        taken=shown(taken),
    )


def draw_board(subject: Subject, ply: int, board: Board) -> SafeString:
    game = subject.timeline[ply]
    return SafeString(
        macros("review/board", get_language()).position(
            board,
            game,
            subject.last_ply,
            mover=subject.players[game.last.seat].name if game.last else "",
            result=result_told(subject) if game.finished else "",
            direction="rtl" if get_language_bidi() else "ltr",
        )
    )


def _new_round(subject: Subject, ply: int) -> bool:
    return subject.timeline.round_on_table(ply) > subject.timeline.round_of_move(ply)


def _chair(subject: Subject, ply: int, seat: int, hand: tuple[Shown, ...], trying: bool) -> Chair:
    game, rules = subject.timeline[ply], subject.rules
    side = rules.side_of(seat)
    where = CHAIRS[rules.players][(seat - (subject.own_seat or 0)) % rules.players]
    has_left = any(leaver.seat == seat and leaver.ply <= ply for leaver in subject.course.left)
    sitting = (seat, side, where, subject.players[seat], game.turn == seat, has_left)
    if isinstance(game, DaqArba):
        return Chair(*sitting, cards=len(game.stacks[seat]))
    score = (game.scores if game.turn is not None else game.finished_rounds[-1].sides)[side]
    return Chair(*sitting, hand, game.points[side], score.cards, score.basras, trying and game.turn != seat)
