"""What a search plays for, and how far it looks."""

from typing import NamedTuple


class Aim(NamedTuple):
    """A move's value is its lead in points times `lead`, plus its chance of the match less a half times `match`."""

    lead: float = 1
    match: float = 0


class Plan(NamedTuple):
    """By default it looks to our next move, which is judged by the network."""

    # How many of our later moves are searched too.
    depth: int = 0
    # At those, only moves within this many points of the best first impression are.
    close: float = 0
    # The search's weight against the first impression, which captures things that the model of replies misses.
    trust: float = 0.9
    # The fewest worlds in which a later move is searched.
    crowd: int = 20
    # Whether every line goes on to the end of the round. Only for the last deal, or in a duel the one before it.
    to_the_end: bool = False


POINTS, MATCH = Aim(), Aim(0, 1)
NEXT_MOVE = Plan()
