"""One round of Basra: the deal, the turns and the redeals."""

from dataclasses import dataclass
from typing import NamedTuple

from .captures import resolve, sweeps
from .cards import Card, Cards, in_order
from .errors import N_, IllegalMoveError
from .moves import Move
from .rules import Rules

OPENING_FLOOR = 4


class Play(NamedTuple):
    """A move as the whole table saw it."""

    seat: int
    card: Card
    takes: Cards
    basra: int
    floor_before: Cards
    # Which deal of the round the card came from, counted from 0.
    deal: int

    @property
    def move(self) -> Move:
        return Move(self.card, self.takes)

    @property
    def floor_after(self) -> Cards:
        if not self.takes:
            return (*self.floor_before, self.card)
        return tuple(card for card in self.floor_before if card not in self.takes)


def just_laid(plays: tuple[Play, ...]) -> bool:
    return bool(plays) and not plays[-1].takes


def deal_hands(rules: Rules, leader: int, stock: Cards) -> tuple[tuple[Cards, ...], Cards]:
    dealt = rules.players * rules.preset.hand_size
    hands = tuple(
        in_order(stock[(seat - leader) % rules.players : dealt : rules.players]) for seat in range(rules.players)
    )
    return hands, stock[dealt:]


@dataclass(frozen=True, slots=True)
class Round:
    rules: Rules
    number: int
    deal: int
    stock: Cards
    hands: tuple[Cards, ...]
    floor: Cards
    buried: Cards
    plays: tuple[Play, ...]
    turn: int | None

    @classmethod
    def dealt(cls, rules: Rules, number: int, deck: Cards) -> "Round":
        leader = number % rules.players
        hands, stock = deal_hands(rules, leader, deck)
        floor: Cards = ()
        buried: Cards = ()
        while len(floor) < OPENING_FLOOR:
            card, stock = stock[0], stock[1:]
            if sweeps(rules.preset, card):
                buried += (card,)
            else:
                floor += (card,)
        return cls(rules, number, 0, stock + buried, hands, floor, buried, (), leader)

    @property
    def leader(self) -> int:
        return self.number % self.rules.players

    def play(self, move: Move) -> "Round":
        rules, seat = self.rules, self.turn
        assert seat is not None
        if move.card not in self.hands[seat]:
            raise IllegalMoveError(N_("%(card)s is not in that hand"), card=move.card)
        takes, basra = resolve(rules.preset, self.floor, move, just_laid=just_laid(self.plays))
        play = Play(seat, move.card, takes, basra, self.floor, self.deal)

        hand = tuple(card for card in self.hands[seat] if card != move.card)
        hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
        stock, deal, first_candidate = self.stock, self.deal, seat + 1
        if stock and not any(hands):
            hands, stock = deal_hands(rules, self.leader, stock)
            deal, first_candidate = deal + 1, self.leader
        in_turn = ((first_candidate + step) % rules.players for step in range(rules.players))
        turn = next((candidate for candidate in in_turn if hands[candidate]), None)
        return Round(rules, self.number, deal, stock, hands, play.floor_after, self.buried, (*self.plays, play), turn)
