"""What a kind takes from a floor, and what that scores. The tests hold it to the engine."""

from collections.abc import Iterator

import numpy as np

from games.bots.kinds import JACK_KIND, JOKER_KIND, KIND_COUNT, KING_KIND, KOMI_KIND, QUEEN_KIND, TEN_KIND, TWO_KIND

from .compiling import Record, compiled
from .keys import RANKS, VALUES, contains, count_of, sweeps, take_kind
from .tables import MOST_CAPTURES

# Set on a floor of two whose second card was just laid, where the preset's basra depends on that.
JUST_LAID = 1 << 3 * KIND_COUNT

# A style is twice one of these, plus 1 if the floor that is left is open to a basra. Larger captures count on.
_LAY, _LAY_POINTS, _BURN, _BASRA, _PLAIN_CAPTURE, _SWEEP = 0, 1, 2, 3, 4, 8
STYLES = 28

_TENS_QUEENS_AND_KINGS = sum(7 << 3 * kind for kind in (9, TEN_KIND, QUEEN_KIND, KING_KIND))


def _groups(total: int, first: int = 0) -> Iterator[int]:
    """The key of every set of numerals with this total."""
    if not total:
        yield 0
    for kind, value in enumerate(VALUES.tolist()[first:], first):
        for count in range(1, 2 if kind >= TWO_KIND else 5):
            if 0 < count * value <= total:
                yield from (rest + (count << 3 * kind) for rest in _groups(total - count * value, kind + 1))


_GROUPS = np.array([group for total in range(11) for group in _groups(total)])
_GROUPS_START = np.cumsum([0, *[len(list(_groups(total))) for total in range(11)]])


@compiled
def measure(table: Record, key: int) -> tuple[int, int, int]:
    """A floor's cards, its points, and its total if it is all numerals."""
    size = points = total = pictures = 0
    rest = key & ~JUST_LAID
    while rest:
        kind, rest = take_kind(rest)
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
        if contains(cards, _GROUPS[index]):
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
        if contains(left, groups[index]):
            left -= groups[index]
            more = False
            for other in range(fitting):
                more |= contains(left, groups[other])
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
    if sweeps(kind) and cards:
        found = _note(table, 0, found)
    if kind in (JACK_KIND, KOMI_KIND):
        return found
    for rank in range(JOKER_KIND) if kind == JOKER_KIND else range(RANKS[kind], RANKS[kind] + 1):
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
    if not sweeps(kind):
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
    size, points, total = measure(table, after)
    basra = table.for_basra[kind] if not after and _is_basra(table, floor, kind, listed) else 0
    taken, taken_points = floor.count - size, floor.points - points
    if basra:
        style = _BASRA
    elif sweeps(kind):
        style = _SWEEP + min(taken + taken_points - 1, 5)
    else:
        style = _PLAIN_CAPTURE + min(taken + taken_points + table.points_of[kind] - 1, 3)
    option.kind, option.after, option.cards, option.basra = kind, after, taken + 1, basra
    option.points = basra + table.for_capture[kind] + table.for_card_taken[kind] * taken + taken_points
    option.worth = option.points + table.card_worth * option.cards
    option.style = 2 * style + (size == 1 or 0 < total <= 10)


@compiled
def describe_lay(table: Record, floor: Record, kind: int, option: Record) -> None:
    points = table.points_of[kind]
    option.kind, option.cards, option.points, option.basra = kind, 0, 0, 0
    option.after = (floor.key & ~JUST_LAID) + (1 << 3 * kind) + JUST_LAID * (floor.count == 1 and table.restricted > 0)
    option.worth = -points - 10 * sweeps(kind)
    exposed = floor.count == 0 or (floor.total > 0 and 0 < VALUES[kind] <= 10 - floor.total)
    option.style = 2 * (_BURN if sweeps(kind) else _LAY_POINTS if points else _LAY) + exposed
