"""Solves a duel's last deal exactly by alpha-beta search. Both hands are known by then."""

from math import inf

from .compiling import Record, compiled, recursive
from .floors import floor_of, leftover_points
from .keys import one
from .outlook import final_chance
from .rounds import list_options


@recursive
def _solve(
    table: Record,
    outlook: Record,
    floor_key: int,
    hands: tuple[int, int],
    points: tuple[int, int],
    cards: tuple[int, int],
    took_last: int,
    window: tuple[float, float],
    first: int,
) -> float:
    """The value to the mover, whose hand and points come first.

    `cards` has the mover's lead in cards in this round and in earlier ones. `took_last` is 1, -1, or 0 for nobody.
    """
    (ours, theirs), (ahead, banked), (alpha, beta) = points, cards, window
    if not hands[0]:
        floor = floor_of(table, floor_key)
        ahead += took_last * floor.count
        ours += (took_last > 0) * leftover_points(table, floor) + (ahead > 0) * table.stake
        theirs += (took_last < 0) * leftover_points(table, floor) + (ahead < 0) * table.stake
        value = outlook.lead_worth * (ours - theirs)
        if outlook.match_worth:
            outlook.totals[0], outlook.totals[1] = ours, theirs
            value += outlook.match_worth * (final_chance(table, outlook.totals, 0, ahead + banked) - 0.5)
        return value

    best, end = -inf, list_options(table, floor_key, hands[0], first)
    for index in range(first, end):
        option = table.options[index]
        value = -_solve(
            table,
            outlook,
            option.after,
            (hands[1], hands[0] - one(option.kind)),
            (theirs, ours + option.points),
            (-ahead - option.cards, -banked),
            -1 if option.cards else -took_last,
            (-beta, -max(alpha, best)),
            end,
        )
        best = max(best, value)
        if best >= beta:
            break
    return best


@compiled
def solve_move(table: Record, position: Record, outlook: Record, option: Record, to_beat: float, free: int) -> float:
    """The move's value under perfect play. A result of `to_beat` or less is only an upper bound.

    `table.options` is used from `free` on.
    """
    us, them = position.seat, 1 - position.seat
    hand = position.hands[us]
    took_last = 1 if option.cards or position.last_taker == us else -1 * (position.last_taker == them)
    ahead = position.cards[us] + option.cards - position.cards[them]
    return -_solve(
        table,
        outlook,
        option.after,
        (position.unplayed - hand, hand - one(option.kind)),
        (position.points[them], position.points[us] + option.points),
        (-ahead, table.banked_cards[them] - table.banked_cards[us]),
        -took_last,
        (-inf, -to_beat),
        free,
    )


@compiled
def solve(table: Record, position: Record, outlook: Record, first: int, end: int) -> tuple[int, float]:
    """The best of these options, and its value."""
    best, most = first, -inf
    for index in range(first, end):
        value = solve_move(table, position, outlook, table.options[index], most, end)
        if value > most:
            best, most = index, value
    return best, most
