"""Daq Arba': players flip cards onto one pile until only one player has cards left."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cards import JACK, JOKER, RANK, Card, Cards
from .errors import N_, IllegalMoveError
from .moves import FLIP, Move
from .places import Standing
from .rules import Rules

DEBT = 4
# A pile taken after this many flips leaves the game, so that every game ends.
LAST_RECYCLED_FLIP = 1000


class Effect(StrEnum):
    NONE = "none"
    TAKES = "takes"
    DEMANDS = "demands"
    BURNT = "burnt"
    ACES_BURNT = "aces_burnt"


class Flip(NamedTuple):
    seat: int
    card: Card
    effect: Effect
    # Which of the four owed cards this was, or 0.
    paid: int
    # The pile it landed on, bottom first.
    pile_before: Cards
    out: bool


@dataclass(frozen=True, slots=True)
class DaqObservation:
    """The same for every viewer: nobody sees a stack, their own included."""

    rules: Rules
    seat: int | None
    ply: int
    turn: int | None
    stack_sizes: tuple[int, ...]
    pile: Cards
    burnt: frozenset[Card]
    owed: int
    out: tuple[int, ...]
    last: Flip | None
    last_by_seat: tuple[Flip | None, ...]

    def legal_moves(self) -> list[Move]:
        return [FLIP] if self.seat is not None and self.seat == self.turn else []


@dataclass(frozen=True, slots=True)
class DaqArba:
    rules: Rules
    # Each stack top first; the pile bottom first.
    stacks: tuple[Cards, ...]
    pile: Cards
    last_by_seat: tuple[Flip | None, ...]
    turn: int | None = 0
    owed: int = 0
    burnt: frozenset[Card] = frozenset()
    # Seats in the order they dropped out.
    out: tuple[int, ...] = ()
    ply: int = 0
    last: Flip | None = None

    rounds_dealt = 1
    awaits_deal = False

    @classmethod
    def start(cls, rules: Rules, deck: Cards) -> "DaqArba":
        dealt = (len(deck) - 1) // rules.players * rules.players
        stacks = tuple(deck[seat : dealt : rules.players] for seat in range(rules.players))
        return cls(rules, stacks, deck[dealt:], (None,) * rules.players)

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def last_move(self) -> Move | None:
        return FLIP if self.last else None

    def standings(self) -> list[Standing]:
        return [(self.out.index(seat) if seat in self.out else len(self.out),) for seat in range(self.rules.players)]

    def deal(self, deck: Cards) -> "DaqArba":
        raise AssertionError("Daq Arba' has one round")

    def _effect(self, card: Card) -> Effect:
        rank, top = RANK[card], [RANK[under] for under in self.pile[-2:]]
        wild = rank in (JACK, JOKER)
        if self.owed:
            if rank == "A" and self.owed == DEBT:
                return Effect.ACES_BURNT
            return Effect.BURNT if wild else Effect.NONE
        if rank == "A":
            if top == ["A", "A"]:
                return Effect.TAKES
            return Effect.ACES_BURNT if top[-1:] == ["A"] else Effect.DEMANDS
        if wild:
            return Effect.TAKES if top else Effect.BURNT
        return Effect.TAKES if top[-1:] == [rank] else Effect.NONE

    def play(self, move: Move = FLIP) -> "DaqArba":
        seat, players = self.turn, self.rules.players
        if seat is None:
            raise IllegalMoveError(N_("the match has already ended"))
        if move != FLIP:
            raise IllegalMoveError(N_("the only move in Daq Arba' is flip"))
        card, stack = self.stacks[seat][0], self.stacks[seat][1:]
        effect, pile, burnt = self._effect(card), (*self.pile, card), self.burnt
        still_owed = self.owed - 1 if self.owed and effect is not Effect.ACES_BURNT else 0

        if effect is Effect.TAKES:
            stack += pile if self.ply < LAST_RECYCLED_FLIP else ()
            pile, burnt = (), frozenset()
        elif effect in (Effect.BURNT, Effect.ACES_BURNT):
            burnt |= set(pile[-2:] if effect is Effect.ACES_BURNT else pile[-1:])

        stacks = (*self.stacks[:seat], stack, *self.stacks[seat + 1 :])
        still_in = [other % players for other in range(seat + 1, seat + 1 + players) if stacks[other % players]]
        turn: int | None
        if len(still_in) == 1:
            turn, owed = None, 0
        elif stack and (still_owed or effect is Effect.TAKES):
            turn, owed = seat, still_owed
        else:
            turn, owed = still_in[0], DEBT if effect is Effect.DEMANDS else 0

        flip = Flip(seat, card, effect, DEBT + 1 - self.owed if self.owed else 0, self.pile, not stack)
        last_by_seat = (*self.last_by_seat[:seat], flip, *self.last_by_seat[seat + 1 :])
        out = self.out if stack else (*self.out, seat)
        return DaqArba(self.rules, stacks, pile, last_by_seat, turn, owed, burnt, out, self.ply + 1, flip)

    def observe(self, seat: int | None) -> DaqObservation:
        return DaqObservation(
            rules=self.rules,
            seat=seat,
            ply=self.ply,
            turn=self.turn,
            stack_sizes=tuple(map(len, self.stacks)),
            pile=self.pile,
            burnt=self.burnt,
            owed=self.owed,
            out=self.out,
            last=self.last,
            last_by_seat=self.last_by_seat,
        )
