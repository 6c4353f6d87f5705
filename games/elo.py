"""Elo for two players, two teams or a table of several sides."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

START = 1500.0
PROVISIONAL_MATCHES = 10
SETTLED_MATCHES = 30
K_NEW, K_SETTLED = 40, 20


class Entrant(NamedTuple):
    side: int
    rating: float
    # Rated matches finished in this pool before this one.
    matches: int
    left: bool = False


class Change(NamedTuple):
    """The terms of one player's rating change. `score` and `expected` are averaged over the other sides."""

    k: int
    score: float
    expected: float

    @property
    def delta(self) -> float:
        return self.k * (self.score - self.expected)


def expectation(own: float, theirs: float) -> float:
    return float(1 / (1 + 10 ** ((theirs - own) / 400)))


def changes(entrants: Sequence[Entrant], places: Sequence[int]) -> list[Change]:
    """Each entrant's change, given each side's place. A leaver scores 0 against every other side."""
    ratings = [fmean(e.rating for e in entrants if e.side == side) for side in range(len(places))]
    result = []
    for entrant in entrants:
        own = entrant.side
        others = [side for side in range(len(places)) if side != own]
        score = fmean(0.5 if places[own] == places[side] else places[own] < places[side] for side in others)
        expected = fmean(expectation(ratings[own], ratings[side]) for side in others)
        k = K_NEW if entrant.matches < SETTLED_MATCHES else K_SETTLED
        result.append(Change(k, 0.0 if entrant.left else score, expected))
    return result
