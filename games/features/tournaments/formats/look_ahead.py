"""Whether a small field can play some more rounds with no more than so many repeats.

That is colouring a graph's edges, with a colour for each round, for which no fast method is known. So it is a search,
with a limit that is counted in steps and gives the same answer on any machine.
"""

from collections.abc import Iterator
from functools import lru_cache

# For each entrant, a bit for everyone whom they have yet to meet.
Unmet = tuple[int, ...]

STEPS_A_QUESTION, STEPS_IN_ALL = 4_000, 100_000


class _TooHardError(Exception):
    pass


class LookAhead:
    """It serves the pairing of one round, and remembers its dead ends."""

    def __init__(self) -> None:
        self.steps = self._give_up_at = 0
        self._dead_ends: set[tuple[Unmet, int, int]] = set()

    @property
    def has_steps_left(self) -> bool:
        return self.steps + 1 < STEPS_IN_ALL

    def allows(self, unmet: Unmet, rounds: int, repeats: int) -> bool:
        """No, if it finds no way in time. Once all its steps are spent it refuses only what counting rules out."""
        wanted = rounds * (len(unmet) // 2) - repeats
        if not self.has_steps_left:
            return wanted <= _most_new(unmet, rounds)
        self.steps += 1
        self._give_up_at = self.steps + STEPS_A_QUESTION
        try:
            return self._can_meet(unmet, rounds, wanted)
        except _TooHardError:
            return False

    def _can_meet(self, unmet: Unmet, rounds: int, wanted: int) -> bool:
        """Whether these rounds can hold so many new meetings."""
        if wanted <= 0:
            return True
        if (unmet, rounds, wanted) in self._dead_ends or wanted > _most_new(unmet, rounds):
            return False
        size, degrees = len(unmet), [row.bit_count() for row in unmet]
        # Dirac's theorem: while each has yet to meet half the field, a whole round can be paired.
        if min(degrees) - (rounds - 1) >= size // 2:
            return True
        # Rounds can be played in any order, so let this be the fullest.
        idle = size - 2 * -(-wanted // rounds)
        order = sorted(range(size), key=lambda one: -degrees[one])
        for after, count in self._rounds(unmet, order, idle, 0):
            if self._can_meet(after, rounds - 1, wanted - count):
                return True
        self._dead_ends.add((unmet, rounds, wanted))
        return False

    def _rounds(self, unmet: Unmet, free: list[int], idle: int, passed: int) -> Iterator[tuple[Unmet, int]]:
        """What each round of new meetings leaves, and how many it holds. No two whom it passes over could have met."""
        self.steps += 1
        if self.steps > self._give_up_at:
            raise _TooHardError
        if not free:
            yield unmet, 0
            return
        first, *rest = free
        for other in rest:
            if unmet[first] >> other & 1:
                others = [one for one in rest if one != other]
                for after, count in self._rounds(after_meeting(unmet, first, other), others, idle, passed):
                    yield after, count + 1
        if idle and not unmet[first] & passed:
            yield from self._rounds(unmet, rest, idle - 1, passed | 1 << first)


def after_meeting(unmet: Unmet, one: int, other: int) -> Unmet:
    rows = list(unmet)
    rows[one] &= ~(1 << other)
    rows[other] &= ~(1 << one)
    return tuple(rows)


def _most_new(unmet: Unmet, rounds: int) -> int:
    """No more new meetings than this fit in these rounds."""
    most = 0
    for group in _groups(unmet):
        # Each of those with the fewest opponents left meets them all, at best, and the rest fill every round.
        degrees = sorted(min(rounds, unmet[one].bit_count()) for one in group)
        by_size = (sum(degrees[:few]) + rounds * ((len(group) - few) // 2) for few in range(len(group)))
        most += min(sum(degrees) // 2, *by_size)
    # Whoever has more opponents left than rounds must miss some. One missed meeting serves two only if both are such.
    spare = {one: row.bit_count() - rounds for one, row in enumerate(unmet) if row.bit_count() > rounds}
    crowded = sum(1 << one for one in spare)
    shared = sum(min(count, (unmet[one] & crowded).bit_count()) for one, count in spare.items()) // 2
    return min(most, sum(row.bit_count() for row in unmet) // 2 - sum(spare.values()) + shared)


def _groups(unmet: Unmet) -> Iterator[tuple[int, ...]]:
    """The connected parts of the graph."""
    left = (1 << len(unmet)) - 1
    while left:
        group, reached = 0, left & -left
        while new := reached & ~group:
            group = reached
            for one in members(new):
                reached |= unmet[one]
        left &= ~group
        yield members(group)


@lru_cache(maxsize=4096)
def members(bits: int) -> tuple[int, ...]:
    return tuple(one for one in range(bits.bit_length()) if bits >> one & 1)
