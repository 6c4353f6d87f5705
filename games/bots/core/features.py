"""What the forecast is told about a position and a move. Changing any of it means fitting again."""

from math import sqrt

from games.bots.kinds import JACK_KIND, JOKER_KIND, KIND_COUNT, KOMI_KIND, TEN_KIND, TWO_KIND

from .arithmetic import clip, power
from .beliefs import STOCK, expect_holdings
from .captures import JUST_LAID
from .compiling import Record, compiled, layout
from .floors import floor_of
from .habits import TEMPERAMENTS
from .keys import RANKS, SAME_RANK, SWEEPER_MASK, VALUES, count_of, one, size_of, sweeps, take_kind
from .networks import begin, blocks, put, put_all
from .rounds import card_lead, seat_after, side_of, unseen_cards
from .tables import MOST_SEATS, PRESET_NAMES
from .threats import THREAT_INPUTS, put_threats

_OTHERS, _PLAIN_RANKS = MOST_SEATS - 1, JOKER_KIND

# The inputs that are the same whichever move is made, and those that describe what a move leaves.
UNSEEN, GONE, RANKS_LEFT, HELD, TEMPERAMENT, _GUESSED = blocks(
    KIND_COUNT, _PLAIN_RANKS, 5, _OTHERS * KIND_COUNT, _OTHERS * TEMPERAMENTS
)
HAND_SIZE, SEATS_BEHIND, DEALS_LEFT, PRESET, SEATING, RULES, TO_COME, _SHARED = blocks(
    6, MOST_SEATS, 7, len(PRESET_NAMES), 4, 4, 6, after=_GUESSED
)
FLOOR, TAKEN_BY, FLOOR_SIZE, FLOOR_TOTAL, FLOOR_COPIES, FLOOR_SUMMARY, THREATS, _FLOOR_END = blocks(
    KIND_COUNT, _PLAIN_RANKS, 8, 10, 8, 4, MOST_SEATS * THREAT_INPUTS, after=_SHARED
)
HAND, KEPT_COPIES, SAFETY, FOLLOW_UP, SWEEPER, LAST_TAKER, CARD_RACE, INPUTS = blocks(
    KIND_COUNT, 4, 8, 5, 2, 2, 8, after=_FLOOR_END
)

# What the seat to play expects of the other hands, in the order that they play, and last of a fresh hand.
GUESSES = layout(
    unseen="i8",
    sizes=("i8", MOST_SEATS),
    shares=("f8", (MOST_SEATS, KIND_COUNT)),
    rank_shares=("f8", (_OTHERS, _PLAIN_RANKS)),
    lacks_rank=("f8", (_OTHERS, _PLAIN_RANKS)),
)


@compiled
def _guess_hands(table: Record, position: Record, beliefs: Record, guesses: Record) -> None:
    guesses.unseen = unseen = unseen_cards(table, position)
    shares = guesses.shares
    expect_holdings(table, position, beliefs, shares)
    guesses.sizes[STOCK] = table.hand_size if unseen and position.stock else 0
    each = 1 / size_of(unseen) if guesses.sizes[STOCK] else 0.0
    for kind in range(KIND_COUNT):
        shares[STOCK, kind] = each * count_of(unseen, kind)
    for step in range(table.players - 1):
        seat = seat_after(table, position.seat, step + 1)
        size = position.sizes[seat]
        guesses.sizes[step], each = size or guesses.sizes[STOCK], 1 / max(1, size)
        for kind in range(KIND_COUNT):
            held = shares[step, kind] + count_of(position.known[seat], kind)
            shares[step, kind] = held * each if size else shares[STOCK, kind]
        for rank in range(_PLAIN_RANKS):
            guesses.rank_shares[step, rank] = shares[step, rank]
        for special in (TWO_KIND, TEN_KIND):
            guesses.rank_shares[step, RANKS[special]] += shares[step, special]
        for rank in range(_PLAIN_RANKS):
            guesses.lacks_rank[step, rank] = power(1 - guesses.rank_shares[step, rank], guesses.sizes[step])


@compiled
def _copies(guesses: Record, kind: int) -> int:
    """The unseen cards of a kind's rank."""
    return min(4, size_of(guesses.unseen & SAME_RANK[kind]))


@compiled
def _put_unseen(table: Record, position: Record, guesses: Record, network: Record) -> None:
    points = ranks_left = 0
    for kind in range(KIND_COUNT):
        put(network, UNSEEN + kind, count_of(guesses.unseen, kind) / 4)
        points += count_of(guesses.unseen, kind) * table.points_of[kind]
    for rank in range(_PLAIN_RANKS):
        put(network, GONE + rank, 1.0 * (_copies(guesses, rank) == 0))
        ranks_left += (rank != JACK_KIND) << 4 * _copies(guesses, rank)
    for copies in range(5):
        put(network, RANKS_LEFT + copies, (ranks_left >> 4 * copies & 15) / 6)

    # The buried cards that are still to come, and those of them that will be our side's.
    buried, ours = min(position.stock, position.buried_count), 0
    for from_bottom in range(buried):
        seat = (position.stock - 1 - from_bottom) % table.players
        if side_of(table, seat) == side_of(table, position.seat):
            ours += 1
    sweepers = size_of(guesses.unseen & SWEEPER_MASK)
    density = 6 * sweepers / max(1, size_of(guesses.unseen))
    put_all(network, TO_COME, ((position.to_play - 1) / 48, points / 10, sweepers / 4, density, buried / 2, ours / 2))


@compiled
def begin_forecast(table: Record, position: Record, beliefs: Record, guesses: Record, network: Record) -> None:
    _guess_hands(table, position, beliefs, guesses)
    network.count = 0
    _put_unseen(table, position, guesses, network)
    for step in range(table.players - 1):
        for kind in range(KIND_COUNT):
            put(
                network, HELD + step * KIND_COUNT + kind, 1 - power(1 - guesses.shares[step, kind], guesses.sizes[step])
            )
        seat = seat_after(table, position.seat, step + 1)
        for index in range(TEMPERAMENTS):
            put(network, TEMPERAMENT + step * TEMPERAMENTS + index, beliefs.temperaments[seat, index] + 0.0)
    a_deal = table.players * table.hand_size
    put(network, HAND_SIZE + position.sizes[position.seat] - 1, 1.0)
    put(network, SEATS_BEHIND + table.players - 1 - position.seat, 1.0)
    put(network, DEALS_LEFT + min((position.stock + a_deal - 1) // a_deal, 6), 1.0)
    put(network, PRESET + table.preset, 1.0)
    put(network, SEATING + table.seating, 1.0)
    has_komi, is_large = 1.0 * count_of(table.deck, KOMI_KIND), 1.0 * (table.hand_size > 4)
    put_all(network, RULES, ((table.basra - 10) / 20 * (not table.doubled), 1.0 * table.doubled, has_komi, is_large))
    begin(network)


@compiled
def _put_floor(table: Record, guesses: Record, network: Record, floor: Record, hand: int) -> None:
    matched_numerals = matched_pictures = stuck = 0
    rest = floor.key & ~JUST_LAID
    while rest:
        kind, rest = take_kind(rest)
        count, is_picture, is_held = count_of(floor.key, kind), VALUES[kind] == 0, hand & SAME_RANK[kind] != 0
        copies = 0 if sweeps(kind) else min(3, _copies(guesses, kind))
        put(network, FLOOR + kind, 1.0 * count)
        put(network, FLOOR_COPIES + 4 * is_picture + copies, 1.0 * count)
        matched_numerals += is_held and not is_picture
        matched_pictures += is_held and is_picture
        stuck |= is_picture and not copies and not is_held
    put_all(network, FLOOR_SUMMARY, (floor.points / 3, 1.0 * matched_numerals, 1.0 * matched_pictures, 1.0 * stuck))
    rest = floor.taken_by & ~SWEEPER_MASK & one(_PLAIN_RANKS) - 1
    while rest:
        kind, rest = take_kind(rest)
        put(network, TAKEN_BY + kind, 1.0)
    put(network, FLOOR_SIZE + min(floor.count, 7), 1.0)
    if 0 < floor.total <= 10:
        put(network, FLOOR_TOTAL + floor.total - 1, 1.0)
    for row in range(MOST_SEATS):
        if row < table.players - 1 or (row == STOCK and not hand):
            put_threats(table, network, THREATS + row * THREAT_INPUTS, floor, guesses.shares[row], guesses.sizes[row])


@compiled
def _put_safety(table: Record, guesses: Record, network: Record, floor: Record, plain: int) -> None:
    """How safely our other cards can be laid, and how likely the next card laid is to set up our basra."""
    safest = second = pairs = safest_pair = set_up = shared = safest_round = 0.0
    riskiest, rest, last = 1.0, plain, table.players - 2
    while rest:
        kind, _ = take_kind(rest)
        rank, rest = RANKS[kind], rest & ~SAME_RANK[kind]
        lacks = guesses.lacks_rank[0, rank]
        put(network, KEPT_COPIES + min(3, _copies(guesses, kind)), 1.0)
        safest, second, riskiest = max(safest, lacks), max(second, min(safest, lacks)), min(riskiest, lacks)
        if size_of(plain & SAME_RANK[kind]) > 1:
            pairs, safest_pair = pairs + 1, max(safest_pair, lacks)
        if not floor.count or 0 < floor.total <= rank <= 9:
            set_up += guesses.rank_shares[last, rank - floor.total]
        if last:
            # A card that the next seat lacks may be taken by the one after, who in teams is our partner.
            shared = max(shared, lacks * (1 - guesses.lacks_rank[1, rank]))
            safest_round = max(safest_round, lacks * guesses.lacks_rank[last, rank])
    put_all(network, SAFETY, (safest, second, 1 - riskiest, pairs, safest_pair, 3 * set_up, 2 * shared, safest_round))


@compiled
def _put_follow_up(table: Record, guesses: Record, network: Record, floor: Record, plain: int) -> None:
    """The best capture still in our hand, and the chance that the next player cannot make it first."""
    for index in range(floor.taker_count):
        capture = floor.best[floor.takers[index]]
        if count_of(plain, capture.kind):
            ways, safe = size_of(plain & floor.taken_by) / 2, guesses.lacks_rank[0, RANKS[capture.kind]]
            is_basra = 1.0 * (capture.basra > 0)
            put_all(network, FOLLOW_UP, (ways, capture.points / table.unit, capture.cards / 3, is_basra, safe))
            break


@compiled
def _put_card_race(table: Record, position: Record, network: Record, floor: Record, option: Record) -> None:
    side = side_of(table, position.seat)
    ahead, left = card_lead(table, position.cards, side) + option.cards, position.to_play - 1 + floor.count
    margin = ahead / sqrt(left + 1)
    race = (
        ahead / 10,
        clip(margin / 2, 2.0),
        clip(margin, 1.0),
        clip(2 * ahead / (left + 1), 2.0),
        1.0 * (ahead > left),
        1.0 * (ahead < -left),
        (position.cards[side] + option.cards) / 26,
        max(0.0, 1 - abs(margin) / 2),
    )
    put_all(network, CARD_RACE, race)


@compiled
def put_move(table: Record, position: Record, guesses: Record, network: Record, option: Record) -> None:
    floor, hand = floor_of(table, option.after), position.hands[position.seat] - one(option.kind)
    network.count = network.shared
    _put_floor(table, guesses, network, floor, hand)
    rest = hand
    while rest:
        kind, rest = take_kind(rest)
        put(network, HAND + kind, 1.0 * count_of(hand, kind))
    if hand & ~SWEEPER_MASK:
        _put_safety(table, guesses, network, floor, hand & ~SWEEPER_MASK)
        _put_follow_up(table, guesses, network, floor, hand & ~SWEEPER_MASK)
    if hand & SWEEPER_MASK:
        put_all(network, SWEEPER, (floor.count / 4, 1.0))

    took_last = option.cards > 0 or position.last_taker == side_of(table, position.seat)
    put(network, LAST_TAKER, 1.0 * took_last)
    if not position.stock:
        put(network, LAST_TAKER + 1, floor.count / (4 if took_last else -4))
    if table.most_cards:
        _put_card_race(table, position, network, floor, option)
