"""Every kind's richest option on a floor, worked out once and cached."""

from games.bots.kinds import KIND_COUNT

from .arithmetic import scramble
from .captures import JUST_LAID, describe_capture, describe_lay, list_captures, measure
from .compiling import Record, compiled
from .keys import VALUES, count_of, sweeps, take_kind
from .tables import FLOOR_SLOTS, MOST_FLOORS


@compiled
def _takes_lower_cards(after: int, other: int) -> bool:
    """The engine's order among captures of equal worth."""
    kind, _ = take_kind(after ^ other)
    return count_of(after, kind) < count_of(other, kind)


@compiled
def _sums_of(key: int) -> int:
    """Bit n says that some of the cards add up to n."""
    sums, rest = 1, key & ~JUST_LAID
    while rest:
        kind, rest = take_kind(rest)
        for _ in range(count_of(key, kind)):
            sums |= (sums & 2047) << VALUES[kind]
    return sums


@compiled
def _describe_floor(table: Record, floor: Record) -> None:
    floor.count, floor.points, floor.total = measure(table, floor.key)
    floor.taker_count = floor.taken_by = floor.basra_by = 0
    sums = _sums_of(floor.key)
    for kind in range(KIND_COUNT):
        option, may_take = floor.best[kind], count_of(table.deck, kind) and (sweeps(kind) or sums >> VALUES[kind] & 1)
        floor.ways[kind] = ways = list_captures(table, floor.key, kind) if may_take else 0
        if not ways:
            describe_lay(table, floor, kind, option)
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
        floor.taken_by |= 7 << 3 * kind
        floor.basra_by |= (7 << 3 * kind) * (option.basra > 0)


@compiled
def floor_of(table: Record, key: int) -> Record:
    """Floors are kept in a ring. One in its older half is made anew, so what is returned lasts half a turn of it."""
    slot = scramble(key ^ table.tag) & FLOOR_SLOTS - 1
    made = table.slots[slot]
    floor = table.floors[made & MOST_FLOORS - 1]
    if floor.key != key or floor.tag != table.tag or table.floors_made - made > MOST_FLOORS // 2:
        table.slots[slot] = table.floors_made = table.floors_made + 1
        floor = table.floors[table.floors_made & MOST_FLOORS - 1]
        floor.key, floor.tag = key, table.tag
        _describe_floor(table, floor)
    return floor


@compiled
def leftover_points(table: Record, floor: Record) -> int:
    """What this floor scores for the last side to capture."""
    return floor.points + table.points_a_card * floor.count
