"""A position, its moves and its deals. The stock has no order: a deal draws from it at random."""

from games.engine.rounds import OPENING_FLOOR

from .captures import describe_capture, list_captures
from .compiling import Record, compiled, layout
from .floors import floor_of, leftover_points
from .keys import count_of, draw, one, size_of, sweeps, take_kind
from .tables import MOST_SEATS
from .vectors import copy

POSITION = layout(
    **dict.fromkeys(("floor", "seat", "last_taker", "to_play", "stock"), "i8"),
    # Keys: of the cards in the hands and the stock, and of the buried cards that are still in the stock.
    unplayed="i8",
    buried="i8",
    # All the buried kinds, five bits each, from the bottom of the stock upwards.
    buried_order="i8",
    buried_count="i8",
    # A hand that is hidden from the searching seat is left out. `known` has the buried cards now in each hand.
    **dict.fromkeys(("hands", "known", "sizes", "points", "cards"), ("i8", MOST_SEATS)),
)


@compiled
def buried_at(position: Record, from_bottom: int) -> int:
    return position.buried_order >> 5 * from_bottom & 31


@compiled
def bury(position: Record, kind: int) -> None:
    position.buried += one(kind)
    position.buried_order = position.buried_order << 5 | kind
    position.buried_count += 1


@compiled
def begin_round(table: Record, position: Record) -> None:
    """Before any card is dealt or turned."""
    position.floor = position.buried = position.buried_order = position.buried_count = position.seat = 0
    position.unplayed, position.last_taker = table.deck, -1
    position.to_play = position.stock = size_of(table.deck) - OPENING_FLOOR
    for seat in range(MOST_SEATS):
        position.hands[seat] = position.known[seat] = position.sizes[seat] = 0
        position.points[seat] = position.cards[seat] = 0


@compiled
def hand_out(table: Record, position: Record) -> None:
    """Deal face down: the hands get their sizes, and only the buried cards, which everyone can follow."""
    for seat in range(table.players):
        position.hands[seat] = position.known[seat] = 0
    for index in range(min(table.players * table.hand_size, position.stock)):
        seat = index % table.players
        position.sizes[seat] += 1
        position.stock -= 1
        if position.stock < position.buried_count:
            card = one(buried_at(position, position.stock))
            position.buried -= card
            position.known[seat] += card
            position.hands[seat] += card
    position.seat = 0


@compiled
def deal(table: Record, position: Record, dice: Record) -> int:
    """Return the key of the cards that are left to draw from."""
    pool = position.unplayed - position.buried
    hand_out(table, position)
    for seat in range(table.players):
        for _ in range(position.sizes[seat] - size_of(position.known[seat])):
            card = one(draw(pool, dice))
            position.hands[seat] += card
            pool -= card
    return pool


@compiled
def start(table: Record, position: Record, dice: Record) -> None:
    begin_round(table, position)
    pool = deal(table, position, dice)
    while size_of(position.floor) < OPENING_FLOOR:
        kind = draw(pool, dice)
        pool -= one(kind)
        if sweeps(kind):
            bury(position, kind)
        else:
            position.floor += one(kind)
            position.unplayed -= one(kind)


@compiled
def awaits_deal(position: Record) -> bool:
    """Also true when the round is over."""
    return position.sizes[position.seat] == 0


@compiled
def is_open(table: Record, position: Record) -> bool:
    """Whether this is a duel's last deal, when every unseen card must be in the other hand."""
    return table.players == 2 and position.stock == 0


@compiled
def seat_after(table: Record, seat: int, steps: int) -> int:
    return seat + steps - table.players * (seat + steps >= table.players)


@compiled
def side_of(table: Record, seat: int) -> int:
    return seat - table.sides * (seat >= table.sides)


@compiled
def card_lead(table: Record, cards: Record, side: int) -> int:
    most = 0
    for other in range(table.sides):
        if other != side:
            most = max(most, cards[other])
    return cards[side] - most


@compiled
def unseen_cards(table: Record, position: Record) -> int:
    """The key of the cards that the seat to play has not seen."""
    unseen = position.unplayed - position.buried
    for seat in range(table.players):
        unseen -= position.hands[seat] if seat == position.seat else position.known[seat]
    return unseen


@compiled
def list_options(table: Record, floor_key: int, hand: int, first: int) -> int:
    """Put the hand's moves in `table.options` from `first` on, captures first, and return where they end."""
    floor, end = floor_of(table, floor_key), first
    for place in range(floor.taker_count):
        kind = floor.takers[place] + 0
        if count_of(hand, kind) and floor.ways[kind] == 1:
            copy(table.options[end], floor.best[kind])
            end += 1
        elif count_of(hand, kind):
            ways = list_captures(table, floor_key, kind)
            for way in range(ways):
                describe_capture(table, floor, kind, way, ways, table.options[end + way])
            end += ways
    rest = hand & ~floor.taken_by
    while rest:
        kind, rest = take_kind(rest)
        copy(table.options[end], floor.best[kind])
        end += 1
    return end


@compiled
def play(table: Record, position: Record, option: Record) -> None:
    """After the last card the floor goes to the last taker. The prize for most cards is not added."""
    seat, card = position.seat, one(option.kind)
    position.hands[seat] -= card
    position.known[seat] -= card * (count_of(position.known[seat], option.kind) > 0)
    position.unplayed -= card
    position.sizes[seat] -= 1
    position.to_play -= 1
    position.floor, position.seat = option.after, seat_after(table, seat, 1)
    if option.cards:
        position.last_taker = side_of(table, seat)
        position.points[position.last_taker] += option.points
        position.cards[position.last_taker] += option.cards
    if not position.to_play and position.last_taker >= 0:
        floor = floor_of(table, position.floor)
        position.points[position.last_taker] += leftover_points(table, floor)
        position.cards[position.last_taker] += floor.count
