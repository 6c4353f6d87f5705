"""games/bots/features.py, compiled: the inputs of the forecast. The tests compare the two."""

from math import sqrt

from games.bots import features
from games.bots.floors import JACK_KIND, JOKER_KIND, TEN_KIND, TWO_KIND

from .captures import SWEEPS, count_of, floor_of
from .compiled import Record, compiled, layout
from .networks import begin, put
from .reading import RANKS, TEMPERAMENT_COUNT
from .rounds import MOST_SEATS, card_lead, count_unseen
from .tables import KIND_COUNT

# What the seat to play expects of the other hands, in the order that they play.
GUESSES = layout(
    shares=("f8", (MOST_SEATS, KIND_COUNT)),
    sizes=("i8", MOST_SEATS),
    rank_shares=("f8", JOKER_KIND),
    lacks_rank=("f8", JOKER_KIND),
    # The cards of each rank that a move leaves in our own hand, sweepers aside.
    kept=("i8", JOKER_KIND),
)


@compiled
def _guess_hand(table: Record, game: Record, beliefs: Record, guesses: Record, step: int) -> None:
    seat = (game.seat + 1 + step) % table.players
    size, total, known = game.sizes[seat], 0.0, 0
    for kind in range(KIND_COUNT):
        guesses.shares[step, kind] = game.unseen[kind] * (beliefs.odds[seat, kind] if size else 1.0)
        total += guesses.shares[step, kind]
        known += game.known[seat, kind]
    if size:
        scale = (1 - known / size) / (total or 1.0)
    else:
        size = table.hand_size if total and game.dealt < game.end else 0
        scale = 1 / total if size else 0.0
    guesses.sizes[step] = size
    for kind in range(KIND_COUNT):
        guesses.shares[step, kind] = guesses.shares[step, kind] * scale + game.known[seat, kind] / max(1, size)


@compiled
def begin_forecast(table: Record, game: Record, beliefs: Record, guesses: Record, network: Record) -> None:
    count_unseen(table, game, game.seat)
    for step in range(table.players - 1):
        _guess_hand(table, game, beliefs, guesses, step)
    for rank in range(JOKER_KIND):
        share = guesses.shares[0, rank]
        for special in (TWO_KIND, TEN_KIND):
            share += guesses.shares[0, special] * (RANKS[special] == rank)
        guesses.rank_shares[rank], guesses.lacks_rank[rank] = share, (1 - share) ** guesses.sizes[0]

    network.count = buried = 0
    for kind in range(KIND_COUNT):
        put(network, features.UNSEEN + kind, game.unseen[kind] / 4)
        put(network, features.HELD_NEXT + kind, 1 - (1 - guesses.shares[0, kind]) ** guesses.sizes[0])
        buried += game.buried[kind]
    deals_left = -((game.dealt - game.end) // (table.players * table.hand_size))
    put(network, features.HAND_SIZE + game.sizes[game.seat] - 1, 1.0)
    put(network, features.SEATS_BEHIND + table.players - 1 - game.seat, 1.0)
    put(network, features.DEALS_LEFT + min(deals_left, 6), 1.0)
    put(network, features.PRESET + table.preset, 1.0)
    put(network, features.SEATING + table.seating, 1.0)
    put(network, features.BURIED, buried / 2)
    put(network, features.TO_PLAY, (game.to_play - 1) / 48)
    for index in range(TEMPERAMENT_COUNT):
        put(network, features.TEMPERAMENT + index, beliefs.temperaments[(game.seat + 1) % table.players, index])
    begin(network)


@compiled
def put_move(table: Record, game: Record, guesses: Record, network: Record, option: Record) -> None:
    floor = floor_of(table, option.after)
    network.count = network.shared
    for kind in range(KIND_COUNT):
        put(network, features.FLOOR + kind, 1.0 * count_of(floor.key, kind))
    for index in range(floor.taker_count):
        kind = floor.takers[index]
        if kind < JOKER_KIND and kind != JACK_KIND:
            put(network, features.TAKEN_BY + kind, 1.0)
    put(network, features.FLOOR_SIZE + min(floor.count, 7), 1.0)
    put(network, features.FLOOR_POINTS, floor.points * 0.33)
    if 0 < floor.total <= 10:
        put(network, features.FLOOR_TOTAL + floor.total - 1, 1.0)
    for step in range(table.players - 1):
        _put_threats(table, guesses, network, floor, step)
    _put_hand(table, game, guesses, network, floor, option)

    took_last = option.cards > 0 or game.last_taker == game.seat % table.sides
    put(network, features.LAST_TAKER, 1.0 * took_last)
    if game.dealt == game.end:
        put(network, features.LAST_TAKER + 1, floor.count / (4 if took_last else -4))
    if table.stake:
        _put_card_race(table, game, network, floor, option)


@compiled
def _put_threats(table: Record, guesses: Record, network: Record, floor: Record, step: int) -> None:
    size = guesses.sizes[step]
    points = cards = basra = 0.0
    rest = nothing_better = no_plain = no_sweeper = 1.0
    for index in range(floor.taker_count):
        capture = floor.best[floor.takers[index]]
        share = guesses.shares[step, capture.kind]
        if share:
            rest -= share
            chance = nothing_better - rest**size
            nothing_better -= chance
            points += chance * capture.points
            cards += chance * capture.cards
            basra += chance * (capture.basra > 0)
            no_sweeper -= share * SWEEPS[capture.kind]
            no_plain -= share * (not SWEEPS[capture.kind])
    threats = 2 * points / table.unit, cards * 0.33, 2 * basra, 1 - no_plain**size, 1 - no_sweeper**size
    for index, value in enumerate(threats):
        put(network, features.THREATS + 5 * step + index, value)


@compiled
def _put_hand(table: Record, game: Record, guesses: Record, network: Record, floor: Record, option: Record) -> None:
    for rank in range(JOKER_KIND):
        guesses.kept[rank] = 0
    # `plain` has a bit for each kind kept that is no sweeper.
    plain, has_sweeper, skipped = 0, False, False
    for index in range(game.sizes[game.seat]):
        kind = game.hands[game.seat, index]
        if kind == option.kind and not skipped:
            skipped = True
            continue
        put(network, features.HAND + kind, 1.0)
        if SWEEPS[kind]:
            has_sweeper = True
        else:
            plain |= 1 << kind
            guesses.kept[RANKS[kind]] += 1
    if plain:
        _put_safety(guesses, network, floor)
        _put_follow_up(table, guesses, network, floor, plain)
    if has_sweeper:
        put(network, features.SWEEPER, floor.count / 4)
        put(network, features.SWEEPER + 1, 1.0)


@compiled
def _put_safety(guesses: Record, network: Record, floor: Record) -> None:
    safest = second = pairs = safest_pair = set_up = 0.0
    riskiest = 1.0
    for rank in range(JOKER_KIND):
        if guesses.kept[rank]:
            lacks = guesses.lacks_rank[rank]
            safest, second, riskiest = max(safest, lacks), max(second, min(safest, lacks)), min(riskiest, lacks)
            if guesses.kept[rank] > 1:
                pairs, safest_pair = pairs + 1, max(safest_pair, lacks)
            if not floor.count or 0 < floor.total <= rank <= 9:
                set_up += guesses.rank_shares[rank - floor.total]
    for index, value in enumerate((safest, second, 1 - riskiest, pairs, safest_pair, 3 * set_up)):
        put(network, features.SAFETY + index, value)


@compiled
def _put_follow_up(table: Record, guesses: Record, network: Record, floor: Record, plain: int) -> None:
    count = 0
    for index in range(floor.taker_count):
        capture = floor.best[floor.takers[index]]
        if plain >> capture.kind & 1:
            if not count:
                put(network, features.FOLLOW_UP + 1, capture.points / table.unit)
                put(network, features.FOLLOW_UP + 2, capture.cards * 0.33)
                put(network, features.FOLLOW_UP + 3, 1.0 * (capture.basra > 0))
                put(network, features.FOLLOW_UP + 4, guesses.lacks_rank[RANKS[capture.kind]])
            count += 1
    put(network, features.FOLLOW_UP, count / 2)


@compiled
def _put_card_race(table: Record, game: Record, network: Record, floor: Record, option: Record) -> None:
    side = game.seat % table.sides
    ahead, left = card_lead(table, game.cards, side) + option.cards, game.to_play - 1 + floor.count
    margin = ahead / sqrt(left + 1)
    race = (
        ahead / 10,
        max(-2.0, min(2.0, margin / 2)),
        max(-1.0, min(1.0, margin)),
        1.0 * (ahead > left),
        1.0 * (ahead < -left),
        (game.cards[side] + option.cards) / 26,
        max(0.0, 1 - abs(margin) / 2),
    )
    for index, value in enumerate(race):
        put(network, features.CARD_RACE + index, value)
