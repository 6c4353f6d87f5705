"""Elo for two players, two teams or a table of several sides."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

START = 1500.0
PROVISIONAL_MATCHES = 10
SETTLED_MATCHES = 30
K_NEW, K_SETTLED = 40, 20
# By target, since a longer match says more about its players. A match to any other target is not rated.
WEIGHTS = {0: 0.5, 101: 1.0, 121: 1.1, 151: 1.2}

# A rating, and the number of rated matches behind it.
Standing = tuple[float, int]
UNRATED: Standing = (START, 0)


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
    weight: float

    @property
    def delta(self) -> float:
        return self.weight * self.k * (self.score - self.expected)


def expectation(own: float, theirs: float, weight: float = 1.0) -> float:
    return float(1 / (1 + 10 ** (weight * (theirs - own) / 400)))


def changes(
    entrants: Sequence[Entrant], places: Sequence[int], weight: float = 1.0, gone_early: Collection[int] = ()
) -> list[Change | None]:
    """Each entrant's change, given each side's place. A leaver scores 0 against every other side.

    The sides in `gone_early` lose rating and give none. Someone who has no other side to be rated against gets None.
    """
    sides = range(len(places))
    ratings = [fmean(e.rating for e in entrants if e.side == side) for side in sides]

    def change(entrant: Entrant) -> Change | None:
        own = entrant.side
        others = [side for side in sides if side != own and (own in gone_early or side not in gone_early)]
        if not others:
            return None
        score = fmean(0.5 if places[own] == places[side] else places[own] < places[side] for side in others)
        expected = fmean(expectation(ratings[own], ratings[side], weight) for side in others)
        k = K_NEW if entrant.matches < SETTLED_MATCHES else K_SETTLED
        return Change(k, 0.0 if entrant.left else score, expected, weight)

    return [change(entrant) for entrant in entrants]
