"""One position as it is drawn, with every hand open."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language, get_language_bidi

from games.engine.basra import Basra
from games.engine.cards import Card, Cards
from games.engine.daq_arba import DaqArba, Effect
from games.engine.game import Game
from games.engine.moves import Move
from games.views.common.chairs import position
from games.views.common.rendering import macros

from .commentary import result_told
from .players import Player
from .subject import Subject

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
    game: Game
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
    game = _where_it_was_played(subject, ply) if lit and not trying else subject.timeline[ply]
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
    laid = played.card if played and (isinstance(game, DaqArba) or game.round.plays) else None
    return Board(
        game=game,
        chairs=tuple(
            _chair(subject, game, seat, shown(game.round.hands[seat]) if isinstance(game, Basra) else (), trying)
            for seat in range(subject.rules.players)
        ),
        floor=tuple(Shown(card, f"{marks} laid" if card == laid else marks) for card, marks in shown(floor)),
        played=played,
        taken=shown(taken),
    )


def draw_board(subject: Subject, board: Board) -> SafeString:
    game = board.game
    return SafeString(
        macros("review/board", get_language()).position(
            board,
            game,
            subject.last_ply,
            mover=subject.players[game.last.seat].name if game.last else "",
            result=result_told(subject) if game.finished else "",
            has_winner=bool(subject.winners),
            direction="rtl" if get_language_bidi() else "ltr",
        )
    )


def _where_it_was_played(subject: Subject, ply: int) -> Game:
    """The position after a move. If that ended a round, its floor is left lying and the next round is not dealt."""
    timeline = subject.timeline
    number = timeline.round_of_move(ply)
    if ply < timeline.starts[number + 1] or (ended := timeline.end_of(number)).turn is not None:
        return timeline[ply]
    return replace(ended, round=replace(ended.round, floor=ended.finished_rounds[-1].leftover))


def _chair(subject: Subject, game: Game, seat: int, hand: tuple[Shown, ...], trying: bool) -> Chair:
    rules = subject.rules
    side = rules.side_of(seat)
    bottom = subject.seen_from if subject.own_seat is None else subject.own_seat
    where = position(rules.players, seat, bottom)
    has_left = any(leaver.seat == seat and leaver.ply <= game.ply for leaver in subject.course.left)
    sitting = (seat, side, where, subject.players[seat], game.turn == seat, has_left)
    if isinstance(game, DaqArba):
        return Chair(*sitting, cards=len(game.stacks[seat]))
    score = (game.scores if game.turn is not None else game.finished_rounds[-1].sides)[side]
    return Chair(*sitting, hand, game.points[side], score.cards, score.basras, trying and game.turn != seat)
