"""The captures of games/bots/floors.py, compiled. Floors have the same keys, and the tests compare the two."""

from collections.abc import Iterator

import numpy as np

from games.bots.floors import JACK_KIND, JOKER_KIND, KINDS, KOMI_KIND, SWEEPERS, TEN_KIND, TWO_KIND, VALUE_OF

from .compiled import Record, compiled
from .tables import KIND_COUNT, MOST_CAPTURES, MOST_FLOORS

QUEEN_KIND, KING_KIND = 11, 12
JUST_LAID = 1 << 3 * KIND_COUNT
VALUES = np.array(VALUE_OF)
SWEEPS = np.array([kind in SWEEPERS for kind in KINDS])

_TENS_QUEENS_AND_KINGS = sum(7 << 3 * kind for kind in (9, TEN_KIND, QUEEN_KIND, KING_KIND))
# Every other count of a key, and a spare bit above each, which a subtraction clears if that count is too small.
_ALTERNATE = sum(7 << 6 * field for field in range(9))
_SPARE = sum(8 << 6 * field for field in range(9))


def _groups(total: int, first: int = 0) -> Iterator[int]:
    """The key of every set of numerals with this total."""
    if not total:
        yield 0
    for kind in KINDS[first:]:
        for count in range(1, 2 if kind >= TWO_KIND else 5):
            if 0 < count * VALUE_OF[kind] <= total:
                yield from (rest + (count << 3 * kind) for rest in _groups(total - count * VALUE_OF[kind], kind + 1))


_GROUPS = np.array([group for total in range(11) for group in _groups(total)])
_GROUPS_START = np.cumsum([0, *[len(list(_groups(total))) for total in range(11)]])


@compiled
def count_of(key: int, kind: int) -> int:
    return key >> 3 * kind & 7


@compiled
def _contains(key: int, part: int) -> bool:
    even = (key & _ALTERNATE | _SPARE) - (part & _ALTERNATE)
    odd = (key >> 3 & _ALTERNATE | _SPARE) - (part >> 3 & _ALTERNATE)
    return even & odd & _SPARE == _SPARE


@compiled
def _measure(table: Record, key: int) -> tuple[int, int, int]:
    """A floor's cards, its points, and its total if it is all numerals."""
    size = points = total = pictures = 0
    for kind in range(KIND_COUNT):
        count = count_of(key, kind)
        size += count
        points += count * table.points_of[kind]
        total += count * VALUES[kind]
        pictures += count * (VALUES[kind] == 0)
    return size, points, 0 if pictures else total


@compiled
def _note(table: Record, after: int, found: int) -> int:
    for index in range(found):
        if table.afters[index] == after:
            return found
    table.afters[found] = after
    return min(found + 1, MOST_CAPTURES - 1)


@compiled
def _note_sums(table: Record, cards: int, total: int, found: int) -> int:
    """Note each floor that taking groups of this total can leave, and return how many are noted by then."""
    groups, path, fitting = table.groups, table.path, 0
    for index in range(_GROUPS_START[total], _GROUPS_START[total + 1]):
        if _contains(cards, _GROUPS[index]):
            groups[fitting] = _GROUPS[index]
            fitting += 1
    # A depth-first search. Each step of the path has the cards left and the next group to try.
    depth, path[0, 0], path[0, 1] = 0, cards, 0
    while depth >= 0:
        left, index = path[depth, 0], path[depth, 1]
        if index == fitting:
            depth -= 1
            continue
        path[depth, 1] += 1
        if _contains(left, groups[index]):
            left -= groups[index]
            more = False
            for other in range(fitting):
                more |= _contains(left, groups[other])
            if more:
                depth += 1
                path[depth, 0], path[depth, 1] = left, index
            else:
                found = _note(table, left, found)
    return found


@compiled
def list_captures(table: Record, key: int, kind: int) -> int:
    """Put each floor that this kind can leave by capturing in `table.afters`, and return how many there are."""
    cards, found = key & ~JUST_LAID, 0
    if SWEEPS[kind] and cards:
        found = _note(table, cards - cards, found)
    for rank in range(JOKER_KIND):
        if kind == JOKER_KIND or (not SWEEPS[kind] and (rank == kind or rank + 1 == VALUES[kind])):
            if VALUES[rank]:
                found = _note_sums(table, cards, rank + 1, found)
            elif rank != JACK_KIND and count_of(cards, rank):
                found = _note(table, cards & ~(7 << 3 * rank), found)
    return found


@compiled
def _falls_into_groups(table: Record, cards: int, highest: int, listed: int) -> bool:
    for total in range(1, highest + 1):
        # The captures already listed stay as they are, but for the sweep, which this search must find anew.
        table.afters[0] = -1
        found = _note_sums(table, cards, total, listed)
        table.afters[0] = 0
        for index in range(listed, found):
            if not table.afters[index]:
                return True
    return False


@compiled
def _is_basra(table: Record, floor: Record, kind: int, listed: int) -> bool:
    """Whether taking the whole floor with this kind earns its bonus."""
    cards = floor.key & ~JUST_LAID
    if table.restricted and floor.count > 1 and floor.key < JUST_LAID:
        return False
    if not SWEEPS[kind]:
        return True
    if kind == KOMI_KIND and not table.yemeni:
        return bool(0 < floor.total <= 10)
    if kind == KOMI_KIND:
        plain = not cards & ~_TENS_QUEENS_AND_KINGS
    elif kind == JACK_KIND or cards == 1 << 3 * JACK_KIND:
        return bool(cards == 1 << 3 * JACK_KIND)
    else:
        plain = not cards & ~(7 << 3 * QUEEN_KIND) or not cards & ~(7 << 3 * KING_KIND)
    return plain or (floor.total > 0 and _falls_into_groups(table, cards, 9 if kind == KOMI_KIND else 10, listed))


@compiled
def describe_capture(table: Record, floor: Record, kind: int, index: int, listed: int, option: Record) -> None:
    """Fill in the option for one of the captures that `list_captures` has just listed."""
    after = table.afters[index]
    size, points, total = _measure(table, after)
    basra = table.for_basra[kind] if not after and _is_basra(table, floor, kind, listed) else 0
    taken, taken_points = floor.count - size, floor.points - points
    if basra:
        style = 3
    elif SWEEPS[kind]:
        style = 8 + min(taken + taken_points - 1, 5)
    else:
        style = 4 + min(taken + taken_points + table.points_of[kind] - 1, 3)
    option.kind, option.after, option.cards, option.basra = kind, after, taken + 1, basra
    option.points = basra + table.for_capture[kind] + table.for_card_taken[kind] * taken + taken_points
    option.worth = option.points + table.card_worth * option.cards
    option.style = 2 * style + (size == 1 or 0 < total <= 10)


@compiled
def _describe_lay(table: Record, floor: Record, kind: int, option: Record) -> None:
    points = table.points_of[kind]
    option.kind, option.cards, option.points, option.basra = kind, 0, 0, 0
    option.after = (floor.key & ~JUST_LAID) + (1 << 3 * kind) + JUST_LAID * (floor.count == 1 and table.restricted > 0)
    option.worth = -points - 10 * SWEEPS[kind]
    exposed = floor.count == 0 or (floor.total > 0 and 0 < VALUES[kind] <= 10 - floor.total)
    option.style = 2 * (2 if SWEEPS[kind] else 1 if points else 0) + exposed


@compiled
def _takes_lower_cards(after: int, other: int) -> bool:
    """The engine's order among captures of equal worth."""
    for kind in range(KIND_COUNT):
        if count_of(after, kind) != count_of(other, kind):
            return count_of(after, kind) < count_of(other, kind)
    return False


@compiled
def _describe_floor(table: Record, floor: Record) -> None:
    floor.count, floor.points, floor.total = _measure(table, floor.key)
    floor.taker_count = 0
    for kind in range(KIND_COUNT):
        if not table.copies[kind]:
            continue
        option = floor.best[kind]
        floor.ways[kind] = ways = list_captures(table, floor.key, kind)
        if not ways:
            _describe_lay(table, floor, kind, option)
            continue
        best, most = ways - 1, -1.0
        for index in range(ways):
            describe_capture(table, floor, kind, index, ways, option)
            if option.worth > most or (option.worth == most and _takes_lower_cards(option.after, table.afters[best])):
                best, most = index, option.worth
        if best != ways - 1:
            describe_capture(table, floor, kind, best, ways, option)
        place = floor.taker_count
        while place and floor.best[floor.takers[place - 1]].worth < most:
            floor.takers[place] = floor.takers[place - 1]
            place -= 1
        floor.takers[place] = kind
        floor.taker_count += 1


@compiled
def floor_of(table: Record, key: int) -> Record:
    tagged, slots = key | table.tag, table.slots
    slot = (tagged ^ tagged >> 29) * 0x2545F4914F6CDD1D >> 40 & 2 * MOST_FLOORS - 1
    while slots[slot, 0] != tagged:
        if slots[slot, 0]:
            slot = slot + 1 & 2 * MOST_FLOORS - 1
            continue
        if table.floor_count == MOST_FLOORS:
            raise MemoryError("one round has filled the cache of floors")
        slots[slot, 0], slots[slot, 1] = tagged, table.floor_count
        table.floors[table.floor_count].key = key
        _describe_floor(table, table.floors[table.floor_count])
        table.floor_count += 1
    return table.floors[slots[slot, 1]]


@compiled
def make_room(table: Record) -> None:
    if table.floor_count > MOST_FLOORS // 2:
        table.floor_count = 0
        for slot in range(2 * MOST_FLOORS):
            table.slots[slot, 0] = 0
