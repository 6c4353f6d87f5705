"""Finishing places, including those of players who left."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from .rules import Rules

Standing = tuple[int, ...]


class Leaver(NamedTuple):
    seat: int
    ply: int
    why: str


REASONS_TO_LEAVE = ("resigned", "timeout")


def leaving_ends_match(rules: Rules) -> bool:
    return rules.players == 2


def places(rules: Rules, standings: Sequence[Standing], left: Collection[int] = ()) -> tuple[int, ...]:
    """Each side's place: 1 plus the number of sides ahead of it. Leavers without a partner share last place."""
    keys = [(0,) if side in left and not rules.teams else (1, *standing) for side, standing in enumerate(standings)]
    return tuple(1 + sum(other > key for other in keys) for key in keys)
