"""Deals of the unseen cards, drawn by the beliefs and spread evenly, so that a few do the work of many."""

from games.bots.kinds import KIND_COUNT

from .arithmetic import roll, scramble
from .beliefs import STOCK, expect_holdings, hidden_cards
from .compiling import Record, compiled, layout
from .habits import TEMPERAMENTS
from .keys import count_of, one, shuffle, size_of, spread_out
from .rounds import seat_after, unseen_cards
from .tables import LARGEST_DECK, MOST_SEATS

MOST_WORLDS = 1 << 15
# This many worlds in a row cut one order of the cards at evenly spaced places.
BATCH = 8
# Steps that spread each seat's temperaments evenly, and apart from the other seats'.
_STRIDES = (0.6180339887, 0.4142135624, 0.7320508076)

# `seed` decides all else that is left to chance in a world, so that every move meets the same luck there.
WORLD = layout(hands=("i8", MOST_SEATS), temperaments=("i1", MOST_SEATS), seed="i8")
SAMPLES = layout(
    # For each other seat, in the order that they play: what to expect of its hand, and where its batch is cut.
    held=("f8", (MOST_SEATS, KIND_COUNT)),
    chances=("f8", (MOST_SEATS, KIND_COUNT)),
    orders=("i1", (MOST_SEATS, LARGEST_DECK)),
    offsets=("f8", MOST_SEATS),
    pool=("i1", LARGEST_DECK),
    worlds=(WORLD, MOST_WORLDS),
)


@compiled
def _set_chances(chances: Record, weights: Record, cards: int, size: int) -> None:
    """Each card's chance of being in a hand of this size. What one would have above certainty goes to the others."""
    scale, certain = 0.0, -1
    while True:
        sure, rest = 0, 1e-30
        for kind in range(KIND_COUNT):
            is_sure = weights[kind] * scale >= 1
            sure += count_of(cards, kind) * is_sure
            rest += count_of(cards, kind) * weights[kind] * (not is_sure)
        if sure <= certain or sure >= size:
            break
        scale, certain = (size - sure) / rest, sure
    for kind in range(KIND_COUNT):
        chances[kind] = min(1.0, weights[kind] * scale)


@compiled
def _pick_temperament(chances: Record, at: float) -> int:
    temperament = 0
    while temperament < TEMPERAMENTS - 1 and at > chances[temperament]:
        at -= chances[temperament]
        temperament += 1
    return temperament


@compiled
def sample_worlds(table: Record, position: Record, beliefs: Record, samples: Record, dice: Record, count: int) -> None:
    unseen, others, held, pool = unseen_cards(table, position), table.players - 1, samples.held, samples.pool
    size = spread_out(unseen, pool)
    expect_holdings(table, position, beliefs, held)
    # From here on `held` has the chance that a card is in a hand, given that it is in no earlier one.
    for kind in range(KIND_COUNT):
        later = held[STOCK, kind] + 1e-30
        for step in range(others - 1, -1, -1):
            later += held[step, kind]
            held[step, kind] = held[step, kind] / later + 1e-9
    for step in range(others):
        for place in range(size):
            samples.orders[step, place] = place
    start = roll(dice)

    for index in range(count):
        world, left, dealt = samples.worlds[index], unseen, 0
        world.seed = scramble(dice.state + index)
        for step in range(others):
            seat = seat_after(table, position.seat, step + 1)
            wanted, order, chances = hidden_cards(position, seat), samples.orders[step], samples.chances[step]
            if index % BATCH == 0:
                shuffle(order, size, dice)
                samples.offsets[step] = roll(dice)
            if step or not index:
                _set_chances(chances, held[step], left, wanted)
            hand, undealt = position.known[seat], size_of(left)
            reached = (samples.offsets[step] + index * (2 * step + 1) % BATCH) / BATCH
            for place in range(size):
                card = order[place]
                if wanted and not dealt >> card & 1:
                    reached += chances[pool[card]]
                    if reached >= 1 or undealt == wanted:
                        reached, wanted, dealt = reached - 1, wanted - 1, dealt | 1 << card
                        hand, left = hand + one(pool[card]), left - one(pool[card])
                    undealt -= 1
            world.hands[seat] = hand
            at = start + index * _STRIDES[step]
            world.temperaments[seat] = _pick_temperament(beliefs.temperaments[seat], at - int(at))
