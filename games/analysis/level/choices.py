"""What one move says about its player."""

from collections.abc import Collection, Iterable
from statistics import fmean
from typing import NamedTuple

# In `classic` points. The last deal can swing 60 on one card, which would drown all the other moves.
LARGEST_LOSS = 16


class Choice(NamedTuple):
    """Losses against the best move, in `classic` points. It is stored as a list, in this order."""

    loss: float
    # That of the move that `medium` would have made.
    usual: float
    # How much more than that a move picked at random loses, on average.
    room: float
    is_last_deal: bool

    @classmethod
    def among(cls, losses: Collection[float], loss: float, usual: float, is_last_deal: bool) -> "Choice":
        usual = min(usual, LARGEST_LOSS)
        room = fmean(max(0, min(each, LARGEST_LOSS) - usual) for each in losses)
        return cls(round(min(loss, LARGEST_LOSS), 2), round(usual, 2), round(room, 2), is_last_deal)


class Evidence(NamedTuple):
    """The sums of a player's choices in one round, or in several. It is stored as a list, in this order."""

    choices: int = 0
    # Before the last deal: what `medium` would have lost, and how much of that the player lost too.
    usual: float = 0
    shared: float = 0
    # What a random player would have lost beyond that, and what the player did.
    room: float = 0
    excess: float = 0
    # The same four in the last deal.
    last_usual: float = 0
    last_shared: float = 0
    last_room: float = 0
    last_excess: float = 0

    @classmethod
    def of(cls, choices: Iterable[Choice]) -> "Evidence":
        """Leave out forced moves, and any that the player did not choose alone."""
        return cls.total(map(_evidence_of, choices))

    @classmethod
    def total(cls, parts: Iterable["Evidence"]) -> "Evidence":
        return cls._make(round(sum(column), 2) for column in zip(cls(), *parts, strict=True))


def _evidence_of(choice: Choice) -> Evidence:
    sums = (choice.usual, min(choice.loss, choice.usual), choice.room, max(0, choice.loss - choice.usual))
    return Evidence(1, 0, 0, 0, 0, *sums) if choice.is_last_deal else Evidence(1, *sums)
