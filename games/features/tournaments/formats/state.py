"""A tournament as plain values. An entrant is their id."""

from dataclasses import dataclass, replace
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
    # The entrants who came, and those who lost for not coming. One whose opponent left beforehand is in neither.
    came: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    # Whether a disqualification has overturned it.
    is_awarded: bool = False

    def voided(self) -> "Meeting":
        """It counts for neither side."""
        return self._replace(halves=(LOSS, LOSS), points=(0, 0), is_void=True)

    def without(self, disqualified: frozenset[int]) -> "Meeting":
        """The opponent of anyone disqualified wins by forfeit."""
        if not (self.halves and self.sides[1:]) or disqualified.isdisjoint(self.sides):
            return self
        halves = tuple(LOSS if side in disqualified else WIN for side in self.sides)
        return self._replace(halves=halves, points=(0, 0), is_void=False, is_awarded=True)

    @property
    def was_played(self) -> bool:
        return len(self.came) == 2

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
    disqualified: frozenset[int] = frozenset()
    is_over: bool = False
    # The seed breaks the last tie, and absence costs only the matches missed.
    has_old_rules: bool = False

    @property
    def absent(self) -> frozenset[int]:
        return self.withdrawn | self.suspended | self.disqualified

    def after_disqualifying(self) -> "State":
        """A knockout's results stand."""
        if self.format == Format.KNOCKOUT or not self.disqualified:
            return self
        return replace(self, meetings=tuple(one.without(self.disqualified) for one in self.meetings))


def rounds_for(format: Format, entrants: int, asked: int) -> int:
    if format == Format.KNOCKOUT:
        return (entrants - 1).bit_length()
    return min(asked, entrants - 1) if format == Format.SWISS else entrants - 1 + entrants % 2
