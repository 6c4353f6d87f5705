"""What one seat, or a spectator, has seen of a match of Basra. Pages and bots get nothing else."""

from dataclasses import dataclass

from .captures import Choice, choices
from .cards import Card, Cards
from .moves import Move
from .rounds import Play, just_laid
from .rules import Rules
from .scoring import RoundScore, SideScore


@dataclass(frozen=True, slots=True)
class Observation:
    rules: Rules
    # None for a spectator, whose hand is empty.
    seat: int | None
    ply: int
    turn: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    floor: Cards
    stock_size: int
    round_number: int
    leader: int
    deal: int
    # Shown at the deal and put under the stock in this order, so they are the round's last cards.
    buried: Cards
    # This round's moves, and each side's score from them.
    plays: tuple[Play, ...]
    scores: tuple[SideScore, ...]
    # The prize for most cards in this round.
    stake: int
    finished_rounds: tuple[RoundScore, ...]
    # Each side's points and cards from the finished rounds alone.
    banked_points: tuple[int, ...]
    banked_cards: tuple[int, ...]
    # The latest move, and each seat's latest. They are kept when a new round starts.
    last: Play | None
    last_by_seat: tuple[Play | None, ...]

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have dropped out, as in Daq Arba'. In Basra none ever does."""
        return ()

    @property
    def is_open(self) -> bool:
        """Whether this is a duel's last deal, when every unseen card must be in the other hand."""
        return self.rules.players == 2 and not self.stock_size

    def choices(self, card: Card) -> list[Choice]:
        return choices(self.rules.preset, self.floor, card, just_laid=just_laid(self.plays))

    def legal_moves(self) -> list[Move]:
        if self.seat is None or self.seat != self.turn:
            return []
        return [Move(card, choice.takes) for card in self.hand for choice in self.choices(card)]

    def unseen(self) -> Cards:
        """The cards this seat has not seen this round, in the fresh deck's order."""
        opening = self.plays[0].floor_before if self.plays else self.floor
        seen = {*self.hand, *self.buried, *opening, *(play.card for play in self.plays)}
        return tuple(card for card in self.rules.fresh_deck() if card not in seen)
