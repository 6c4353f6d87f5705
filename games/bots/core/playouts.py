"""Playing a move out greedily, to the first move of the next deal. The `hard` level is the mean of many."""

from math import inf, sqrt

from .arithmetic import logistic
from .compiling import Record, compiled, layout
from .floors import floor_of, leftover_points
from .keys import shuffle, spread_out
from .rounds import buried_at, card_lead, seat_after, side_of, unseen_cards
from .tables import LARGEST_DECK, LARGEST_HAND, MOST_SEATS
from .vectors import copy

MOST_DEALS = 400

# Hands have an order here, which decides between cards of equal worth. The last is the one that the leader gets next.
HANDS = layout(cards=("i1", (MOST_SEATS + 1, LARGEST_HAND)), sizes=("i1", MOST_SEATS + 1))
PLAY_OUTS = layout(
    # Orders of the unseen cards, and the deals that they make.
    pools=("i1", (MOST_DEALS, LARGEST_DECK)),
    deals=(HANDS, MOST_DEALS),
    hands=HANDS,
    won=("i8", MOST_SEATS),
    # For each deal: the points gained over the other sides' mean, the lead in cards, the cards still to be won, and
    # what all that is worth.
    results=("f8", (MOST_DEALS, 4)),
)


@compiled
def shuffle_pools(table: Record, position: Record, play_outs: Record, dice: Record, count: int) -> None:
    pools = play_outs.pools
    size = spread_out(unseen_cards(table, position), pools[0])
    for index in range(count):
        for place in range(size):
            pools[index, place] = pools[0, place]
        shuffle(pools[index], size, dice)


@compiled
def deal_pools(table: Record, position: Record, play_outs: Record, count: int) -> None:
    hands = play_outs.hands
    for seat in range(table.players):
        seen = position.hands[seat] if seat == position.seat else position.known[seat]
        hands.sizes[seat] = spread_out(seen, hands.cards[seat])
    hands.sizes[MOST_SEATS] = 0
    for index in range(count):
        deal, pool, drawn = play_outs.deals[index], play_outs.pools[index], 0
        copy(deal, hands)
        for step in range(1, table.players):
            seat = seat_after(table, position.seat, step)
            for place in range(deal.sizes[seat], position.sizes[seat]):
                deal.cards[seat, place] = pool[drawn]
                drawn += 1
            deal.sizes[seat] = position.sizes[seat]
        for depth in range(0, min(position.stock, table.players * table.hand_size), table.players):
            from_bottom = position.stock - 1 - depth
            kind = buried_at(position, from_bottom) if from_bottom < position.buried_count else pool[drawn + depth]
            deal.cards[MOST_SEATS, deal.sizes[MOST_SEATS]] = kind
            deal.sizes[MOST_SEATS] += 1


@compiled
def _play_out(table: Record, position: Record, play_outs: Record, option: Record, result: Record) -> None:
    cards, sizes, won = play_outs.hands.cards, play_outs.hands.sizes, play_outs.won
    for side in range(MOST_SEATS):
        won[side] = position.cards[side]
    seat = row = position.seat
    ours, taker, to_play, gain, place = side_of(table, seat), position.last_taker, position.to_play, 0.0, 0
    against = -1 / (table.sides - 1)
    while cards[row, place] != option.kind:
        place += 1
    while True:
        floor, to_play = floor_of(table, option.after), to_play - 1
        if option.cards:
            taker = side_of(table, seat)
            gain += option.points * (1 if taker == ours else against)
            won[taker] += option.cards
        if row == MOST_SEATS or not to_play:
            break
        sizes[row] -= 1
        for later in range(place, sizes[row]):
            cards[row, later] = cards[row, later + 1]
        seat = row = seat_after(table, seat, 1)
        if not sizes[seat]:
            seat, row = 0, MOST_SEATS
        most = -inf
        for index in range(sizes[row]):
            if floor.best[cards[row, index]].worth > most:
                place, most = index, floor.best[cards[row, index]].worth
        option = floor.best[cards[row, place]]
    if not to_play and taker >= 0:
        gain += leftover_points(table, floor) * (1 if taker == ours else against)
        won[taker] += floor.count
    ahead, at_stake = card_lead(table, won, ours), to_play + floor.count if to_play else 0
    spread = 0.75 * sqrt(at_stake) if at_stake else 0.01
    result[0], result[1], result[2] = gain, ahead, at_stake
    result[3] = gain + table.stake * (2 * logistic(ahead / spread) - 1)


@compiled
def play_out(table: Record, position: Record, play_outs: Record, option: Record, count: int) -> float:
    """The move's mean worth over the first deals that `deal_pools` made."""
    total = 0.0
    for index in range(count):
        copy(play_outs.hands, play_outs.deals[index])
        _play_out(table, position, play_outs, option, play_outs.results[index])
        total += play_outs.results[index, 3]
    return total / count
