"""Sets of cards as keys, which count each kind in three bits. A *mask* has all three bits of its kinds."""

import numpy as np

from games.bots.kinds import KIND_COUNT, KOMI_KIND, SWEEPERS

from .arithmetic import roll_below
from .compiling import Record, compiled
from .vectors import count_bits

VALUES = np.array((*range(1, 11), 0, 0, 0, 0, 2, 10, 7))
# The kind that each kind plays like from a hand, and the mask of all that do.
RANKS = np.array((*range(14), 1, 9, KOMI_KIND))
SAME_RANK = np.array([sum(7 << 3 * int(kind) for kind in np.flatnonzero(rank == RANKS)) for rank in RANKS])
SWEEPER_MASK = sum(7 << 3 * kind for kind in SWEEPERS)

_ONE_OF_EACH = sum(1 << 3 * kind for kind in range(KIND_COUNT))
# Every other count of a key, and a spare bit above each, which a subtraction clears if that count is too small.
_ALTERNATE = sum(7 << 6 * field for field in range(9))
_SPARE = sum(8 << 6 * field for field in range(9))


@compiled
def one(kind: int) -> int:
    return 1 << 3 * kind


@compiled
def count_of(key: int, kind: int) -> int:
    return key >> 3 * kind & 7


@compiled
def size_of(key: int) -> int:
    ones, twos, fours = key & _ONE_OF_EACH, key >> 1 & _ONE_OF_EACH, key >> 2 & _ONE_OF_EACH
    return count_bits(ones) + 2 * count_bits(twos) + 4 * count_bits(fours)


@compiled
def sweeps(kind: int) -> bool:
    return count_of(SWEEPER_MASK, kind) > 0


@compiled
def take_kind(key: int) -> tuple[int, int]:
    """The lowest kind, and the key without any card of it."""
    kind = count_bits((key & -key) - 1) * 43 >> 7
    return kind, key & ~(7 << 3 * kind)


@compiled
def contains(key: int, part: int) -> bool:
    even = (key & _ALTERNATE | _SPARE) - (part & _ALTERNATE)
    odd = (key >> 3 & _ALTERNATE | _SPARE) - (part >> 3 & _ALTERNATE)
    return even & odd & _SPARE == _SPARE


@compiled
def draw(key: int, dice: Record) -> int:
    """The kind of a random card."""
    place, kind = roll_below(dice, size_of(key)), 0
    for each in range(KIND_COUNT):
        place -= count_of(key, each)
        kind += place >= 0
    return kind


@compiled
def spread_out(key: int, cards: Record) -> int:
    """Write each card's kind, and return how many there are."""
    size = 0
    for kind in range(KIND_COUNT):
        for _ in range(count_of(key, kind)):
            cards[size] = kind
            size += 1
    return size


@compiled
def shuffle(cards: Record, size: int, dice: Record) -> None:
    for last in range(size - 1, 0, -1):
        place = roll_below(dice, last + 1)
        cards[last], cards[place] = cards[place], cards[last]
