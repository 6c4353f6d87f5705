"""The network's sparring partners, compiled. Each returns an index into the options that `list_options` listed."""

from math import inf, sqrt, tanh

import numpy as np

from games.bots.playouts import SAMPLES

from .captures import count_of, floor_of
from .compiled import Record, compiled, layout
from .rounds import LARGEST_DECK, LARGEST_HAND, MOST_OPTIONS, MOST_SEATS, card_lead, count_unseen
from .tables import KIND_COUNT

# Working space for imagined deals.
IMAGINED = layout(
    pool=("i8", LARGEST_DECK),
    # The last row is the hand that the leader is dealt next.
    **dict.fromkeys(("dealt", "hands"), ("i8", (MOST_SEATS + 1, LARGEST_HAND))),
    **dict.fromkeys(("sizes", "cards"), ("i8", MOST_SEATS + 1)),
    totals=("f8", MOST_OPTIONS),
)


@compiled
def count_replies(table: Record, game: Record, count: int, card_worth: float, reply_weight: float) -> int:
    """The largest gain less a share of the expected best reply. With no such share, this is a greedy player."""
    count_unseen(table, game, game.seat)
    unseen = 0
    for kind in range(KIND_COUNT):
        unseen += game.unseen[kind]
    size = game.sizes[(game.seat + 1) % table.players] or min(game.end - game.dealt, table.hand_size)
    best, most = 0, -inf
    for index in range(count):
        option = game.options[index]
        floor, expected, none_better, rest = floor_of(table, option.after), 0.0, 1.0, unseen
        for place in range(floor.taker_count):
            reply = floor.best[floor.takers[place]]
            for _ in range(game.unseen[reply.kind]):
                chance = none_better * min(1, size / rest)
                expected += chance * (reply.points + card_worth * reply.cards)
                none_better -= chance
                rest -= 1
        # Ties go to the cheaper card to lay, and then to chance.
        value = option.points + card_worth * option.cards - reply_weight * expected
        value += 1e-4 * option.worth + 1e-6 * np.random.random()
        if value > most:
            best, most = index, value
    return best


@compiled
def _imagine_deal(table: Record, game: Record, imagined: Record, unseen: int) -> int:
    """Deal the unseen cards in `pool`, and return the size of the leader's next hand."""
    pool, drawn = imagined.pool, 0
    next_size = min(table.hand_size, -((game.dealt - game.end) // table.players))
    for row in range(table.players + 1):
        seat, size = (row, game.sizes[row]) if row < table.players else (MOST_SEATS, next_size)
        known = 0
        if seat < MOST_SEATS and game.dealt > table.deck_size:
            for kind in range(KIND_COUNT):
                for _ in range(game.known[seat, kind]):
                    imagined.dealt[seat, known] = kind
                    known += 1
        for index in range(0 if seat == game.seat else known, size):
            if seat == game.seat:
                imagined.dealt[seat, index] = game.hands[seat, index]
            elif drawn == unseen:
                imagined.dealt[seat, index] = game.deck[game.end - 1]
            else:
                place = drawn + int(np.random.random() * (unseen - drawn))
                pool[drawn], pool[place] = pool[place], pool[drawn]
                imagined.dealt[seat, index] = pool[drawn]
                drawn += 1
    return int(next_size)


@compiled
def richest(floor: Record, hand: Record, size: int) -> int:
    """`Floor.richest`, as a place in the hand. The tests compare the two."""
    place, most = 0, -inf
    for index in range(size):
        if floor.best[hand[index]].worth > most:
            place, most = index, floor.best[hand[index]].worth
    return place


@compiled
def _play_out(table: Record, game: Record, imagined: Record, option: Record, next_size: int) -> float:
    hands, sizes, cards = imagined.hands, imagined.sizes, imagined.cards
    for seat in range(MOST_SEATS + 1):
        for index in range(LARGEST_HAND):
            hands[seat, index] = imagined.dealt[seat, index]
    for seat in range(MOST_SEATS):
        sizes[seat], cards[seat] = game.sizes[seat], game.cards[seat]
    sizes[MOST_SEATS] = next_size
    seat = row = game.seat
    side, taker, to_play, lead, place = seat % table.sides, game.last_taker, game.to_play, 0.0, 0
    against = -1 / (table.sides - 1)
    while hands[row, place] != option.kind:
        place += 1
    while True:
        floor, to_play = floor_of(table, option.after), to_play - 1
        if option.cards:
            taker = seat if seat < table.sides else seat - table.sides
            lead += option.points * (1 if taker == side else against)
            cards[taker] += option.cards
        if row == MOST_SEATS or not to_play:
            break
        sizes[row] -= 1
        hands[row, place] = hands[row, sizes[row]]
        seat = row = seat + 1 if seat + 1 < table.players else 0
        if not sizes[seat]:
            seat, row = 0, MOST_SEATS
        place = richest(floor, hands[row], sizes[row])
        option = floor.best[hands[row, place]]
    if not to_play and taker >= 0:
        lead += (floor.points + table.points_a_card * floor.count) * (1 if taker == side else against)
        cards[taker] += floor.count
    spread = 0.75 * sqrt(to_play + floor.count) if to_play else 0.01
    return float(lead + table.stake * tanh(card_lead(table, cards, side) / spread / 2))


@compiled
def play_outs(table: Record, game: Record, imagined: Record, count: int) -> int:
    """The `hard` level."""
    count_unseen(table, game, game.seat)
    unseen = 0
    for kind in range(KIND_COUNT):
        for _ in range(game.unseen[kind]):
            imagined.pool[unseen] = kind
            unseen += 1
    for index in range(count):
        imagined.totals[index] = 0
    for _ in range(SAMPLES):
        next_size = _imagine_deal(table, game, imagined, unseen)
        for index in range(count):
            imagined.totals[index] += _play_out(table, game, imagined, game.options[index], next_size)
    best = 0
    for index in range(count):
        if imagined.totals[index] > imagined.totals[best]:
            best = index
    return best


@compiled
def _solve(
    table: Record, key: int, hand: int, other: int, cards: int, took_last: int, alpha: float, beta: float
) -> float:
    """The mover's further lead, if every card makes its richest capture.

    Hands are keys like floors. `cards` is the mover's lead in cards, and `took_last` is 1, -1 or 0 for nobody.
    """
    floor = floor_of(table, key)
    if not hand:
        cards += took_last * floor.count
        return float(took_last * (floor.points + table.points_a_card * floor.count) + table.stake * np.sign(cards))
    best = -inf
    # Captures come first, since they are likelier to cut the search short.
    for place in range(floor.taker_count + KIND_COUNT):
        kind = floor.takers[place] if place < floor.taker_count else place - floor.taker_count
        if count_of(hand, kind) and (place < floor.taker_count or not floor.ways[kind]):
            option = floor.best[kind]
            rest, taker, gain = hand - (1 << 3 * kind), -1 if option.cards else -took_last, option.points
            limit = gain - max(alpha, best)
            best = max(
                best, gain - _solve(table, option.after, other, rest, -cards - option.cards, taker, gain - beta, limit)
            )
            if best >= beta:
                break
    return best


@compiled
def finish_duel(table: Record, game: Record, count: int) -> int:
    seat, hand, other = game.seat, 0, 0
    for index in range(game.sizes[seat]):
        hand += 1 << 3 * game.hands[seat, index]
    for index in range(game.sizes[1 - seat]):
        other += 1 << 3 * game.hands[1 - seat, index]
    took_last = 0 if game.last_taker < 0 else 1 if game.last_taker == seat else -1
    best, most = 0, -inf
    for index in range(count):
        option = game.options[index]
        rest, taker = hand - (1 << 3 * option.kind), -1 if option.cards else -took_last
        cards = game.cards[1 - seat] - game.cards[seat] - option.cards
        value = option.points - _solve(table, option.after, other, rest, cards, taker, -inf, option.points - most)
        if value > most:
            best, most = index, value
    return best
