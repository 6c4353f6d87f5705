"""Finds the groups of numerals that add up to a total, which is how a numeral captures.

The search represents a floor as *counts*: one integer whose bytes count the cards of each value. Ignoring
suits keeps the search small, and removing a group is one subtraction.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, combinations, product

from .cards import VALUE, Card, Cards

_VALUES = range(1, 11)
_ONE = {value: 1 << 8 * (value - 1) for value in _VALUES}
# Each byte's top bit. A subtraction borrows it exactly when that value has too few cards.
_GUARDS = sum(128 * one for one in _ONE.values())


def _sums(total: int, largest: int) -> Iterator[int]:
    if total == 0:
        yield 0
    for value in range(min(total, largest), 0, -1):
        for rest in _sums(total - value, value):
            yield _ONE[value] + rest


_GROUPS = {total: tuple(_sums(total, total)) for total in _VALUES}


def _count_values(cards: Iterable[Card]) -> int:
    return sum(_ONE[VALUE[card]] for card in cards)


def _groups_within(counts: int, groups: Iterable[int]) -> list[int]:
    guarded = counts | _GUARDS
    return [group for group in groups if (guarded - group) & _GUARDS == _GUARDS]


@lru_cache(maxsize=4096)
def _remainders(counts: int, total: int) -> tuple[int, ...]:
    """The counts that can be left after removing groups of this total until no group remains."""
    remainders = []
    seen = {counts}
    pending = [(counts, list(_GROUPS[total]))]
    while pending:
        current, candidates = pending.pop()
        groups = _groups_within(current, candidates)
        if not groups:
            remainders.append(current)
        for group in groups:
            if current - group not in seen:
                seen.add(current - group)
                pending.append((current - group, groups))
    return tuple(remainders)


def full_captures(floor: Cards, total: int) -> Iterator[Cards]:
    """Each set of floor cards that falls into groups of this total and leaves no further group."""
    by_value: dict[int, list[Card]] = {}
    for card in floor:
        if VALUE.get(card, 11) <= total:
            by_value.setdefault(VALUE[card], []).append(card)
    counts = _count_values(chain.from_iterable(by_value.values()))
    for remainder in _remainders(counts, total):
        if taken := counts - remainder:
            ways = [combinations(cards, taken // _ONE[value] % 256) for value, cards in by_value.items()]
            for picks in product(*ways):
                yield tuple(chain.from_iterable(picks))


def split_into_groups(cards: Cards, total: int) -> list[Cards]:
    """One way to split cards that fall into groups of this total."""
    if not cards:
        return []
    first, *rest = cards
    for size in range(min(total, len(cards))):
        for others in combinations([card for card in rest if VALUE[first] + VALUE[card] <= total], size):
            left = tuple(card for card in rest if card not in others)
            if sum(VALUE[card] for card in (first, *others)) == total and falls_into_groups(left, total):
                return [(first, *others), *split_into_groups(left, total)]
    raise ValueError("the cards fall into no such groups")


def falls_into_groups(cards: Cards, total: int) -> bool:
    """Whether these are all numerals that split into groups of this total with no card left over."""
    if not all(card in VALUE for card in cards) or sum(VALUE[card] for card in cards) % total:
        return False
    return 0 in _remainders(_count_values(cards), total)
