"""One round in the compiled simulator. Seat 0 leads, and cards are kinds."""

import numpy as np

from games.engine.rounds import OPENING_FLOOR

from .captures import SWEEPS, describe_capture, floor_of, list_captures
from .compiled import Record, compiled, layout
from .tables import KIND_COUNT, OPTION

MOST_SEATS, LARGEST_HAND, LARGEST_DECK, MOST_OPTIONS = 4, 6, 55, 64

ROUND = layout(
    # Buried cards are put after the end of the deck, so the stock runs from `dealt` to `end`.
    deck=("i8", 2 * LARGEST_DECK),
    **dict.fromkeys(("dealt", "end", "floor", "seat", "last_taker", "to_play"), "i8"),
    hands=("i8", (MOST_SEATS, LARGEST_HAND)),
    **dict.fromkeys(("sizes", "points", "cards"), ("i8", MOST_SEATS)),
    # Counts of each kind: in the hands and the stock, buried and still in the stock, and buried and now in a hand.
    unplayed=("i8", KIND_COUNT),
    buried=("i8", KIND_COUNT),
    known=("i8", (MOST_SEATS, KIND_COUNT)),
    # What `list_options` and `count_unseen` fill in.
    options=(OPTION, MOST_OPTIONS),
    unseen=("i8", KIND_COUNT),
)


@compiled
def shuffle(table: Record, game: Record) -> None:
    size = 0
    for kind in range(KIND_COUNT):
        for _ in range(table.copies[kind]):
            place = int(np.random.random() * (size + 1))
            game.deck[size] = game.deck[place]
            game.deck[place] = kind
            size += 1


@compiled
def _deal(table: Record, game: Record) -> None:
    for index in range(min(table.players * table.hand_size, game.end - game.dealt)):
        seat, kind = index % table.players, game.deck[game.dealt]
        game.hands[seat, game.sizes[seat]] = kind
        game.sizes[seat] += 1
        if game.dealt >= table.deck_size:
            game.buried[kind] -= 1
            game.known[seat, kind] += 1
        game.dealt += 1
    game.seat = 0


@compiled
def start(table: Record, game: Record) -> None:
    """Deal from `game.deck`."""
    game.dealt, game.end, game.floor, game.last_taker = 0, table.deck_size, 0, -1
    game.to_play = table.deck_size - OPENING_FLOOR
    for kind in range(KIND_COUNT):
        game.unplayed[kind], game.buried[kind] = table.copies[kind], 0
        for seat in range(MOST_SEATS):
            game.known[seat, kind] = game.sizes[seat] = game.points[seat] = game.cards[seat] = 0
    _deal(table, game)
    turned = 0
    while turned < OPENING_FLOOR:
        kind = game.deck[game.dealt]
        game.dealt += 1
        if SWEEPS[kind]:
            game.deck[game.end] = kind
            game.end += 1
            game.buried[kind] += 1
        else:
            game.floor += 1 << 3 * kind
            game.unplayed[kind] -= 1
            turned += 1


@compiled
def is_open(table: Record, game: Record) -> bool:
    return bool(table.players == 2 and game.dealt == game.end)


@compiled
def card_lead(table: Record, cards: Record, side: int) -> int:
    most = 0
    for other in range(table.sides):
        if other != side:
            most = max(most, cards[other])
    return int(cards[side] - most)


@compiled
def count_held(game: Record, seat: int, kind: int) -> int:
    count = 0
    for index in range(game.sizes[seat]):
        count += game.hands[seat, index] == kind
    return count


@compiled
def count_unseen(table: Record, game: Record, seat: int) -> None:
    for kind in range(KIND_COUNT):
        game.unseen[kind] = game.unplayed[kind] - game.buried[kind]
        for other in range(table.players):
            game.unseen[kind] -= game.known[other, kind] * (other != seat)
    for index in range(game.sizes[seat]):
        game.unseen[game.hands[seat, index]] -= 1


@compiled
def list_options(table: Record, game: Record) -> int:
    """Put the moves of the seat to play in `game.options`, and return how many there are."""
    floor, count, listed = floor_of(table, game.floor), 0, 0
    for index in range(game.sizes[game.seat]):
        kind = game.hands[game.seat, index]
        if listed >> kind & 1:
            continue
        listed |= 1 << kind
        # A joker on a huge floor may have more ways than there is room for.
        if floor.ways[kind] <= 1 or count + floor.ways[kind] > MOST_OPTIONS - LARGEST_HAND:
            game.options[count] = floor.best[kind]
            count += 1
            continue
        ways = list_captures(table, floor.key, kind)
        for way in range(ways):
            describe_capture(table, floor, kind, way, ways, game.options[count])
            count += 1
    return count


@compiled
def play(table: Record, game: Record, option: Record) -> None:
    """After the last card the floor goes to the last taker. The prize for most cards is not added."""
    seat, kind = game.seat, option.kind
    index = 0
    while game.hands[seat, index] != kind:
        index += 1
    game.sizes[seat] -= 1
    game.hands[seat, index] = game.hands[seat, game.sizes[seat]]
    game.known[seat, kind] = max(0, game.known[seat, kind] - 1)
    game.unplayed[kind] -= 1
    game.to_play -= 1
    game.floor, game.seat = option.after, (seat + 1) % table.players
    if option.cards:
        game.last_taker = seat % table.sides
        game.points[game.last_taker] += option.points
        game.cards[game.last_taker] += option.cards
    if not game.sizes[game.seat]:
        _deal(table, game)
    if not game.to_play and game.last_taker >= 0:
        floor = floor_of(table, game.floor)
        game.points[game.last_taker] += floor.points + table.points_a_card * floor.count
        game.cards[game.last_taker] += floor.count
