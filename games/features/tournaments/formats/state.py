"""A tournament as plain values. An entrant is their id."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

WIN, DRAW, LOSS = 2, 1, 0


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"


ENTRANTS = {Format.KNOCKOUT: (2, 256), Format.ROUND_ROBIN: (3, 16), Format.SWISS: (4, 256)}


class Meeting(NamedTuple):
    """A pairing, or with one side a bye. The other tuples have an entry for each side."""

    round: int
    slot: int
    sides: tuple[int, ...]
    # Scores in halves; None until it is decided.
    halves: tuple[int, ...] | None = None
    points: tuple[int, ...] = (0, 0)
    # How many of its matches each side led.
    leads: tuple[int, ...] = (0, 0)
    is_void: bool = False

    def voided(self) -> "Meeting":
        """It counts for neither side."""
        return self._replace(halves=(LOSS, LOSS), points=(0, 0), is_void=True)

    @property
    def winner(self) -> int | None:
        return self.sides[self.halves.index(WIN)] if self.halves and WIN in self.halves else None


@dataclass(frozen=True)
class State:
    format: Format
    rounds: int
    # The latest round to have been paired, counted from 1.
    round: int
    # Everyone, the top seed first.
    seeds: tuple[int, ...]
    withdrawn: frozenset[int] = frozenset()
    meetings: tuple[Meeting, ...] = ()
    # Those who cannot play just now, but keep their place.
    suspended: frozenset[int] = frozenset()

    @property
    def absent(self) -> frozenset[int]:
        return self.withdrawn | self.suspended


def rounds_for(format: Format, entrants: int, asked: int) -> int:
    if format == Format.KNOCKOUT:
        return (entrants - 1).bit_length()
    return min(asked, entrants - 1) if format == Format.SWISS else entrants - 1 + entrants % 2
