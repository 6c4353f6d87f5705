"""How players choose their moves, told only what the whole table has seen. Changing the inputs means fitting again."""

from math import sqrt

from games.bots.kinds import KIND_COUNT

from .arithmetic import clip, exp
from .captures import STYLES
from .compiling import Record, compiled, layout
from .floors import floor_of
from .keys import SAME_RANK, SWEEPER_MASK, count_of, one, size_of, take_kind
from .networks import begin, blocks, put, put_all, run
from .rounds import card_lead, seat_after, side_of
from .threats import THREAT_INPUTS, put_threats

# A planner looks far ahead, a grabber takes the most at once, a counter considers only the next reply, and a
# tactician plays the present hands out in its head.
PLANNER, GRABBER, COUNTER, TACTICIAN, TEMPERAMENTS = range(5)
# A card's appeal is multiplied by a factor for each cue in the rest of the hand: another of its rank, a capture or
# a basra to follow it, and a sweeper. The first, which is always there, is the card's own appeal.
CUES = 5

# The inputs that the network of tells has too, then those of appeal alone.
HAND_SIZE, FLOOR_SIZE, SEATING, CONTEXT, KIND, COPIES, STYLE, SCENE_INPUTS = blocks(6, 6, 4, 10, KIND_COUNT, 5, STYLES)
LEFT, GAIN, RISKS, APPEAL_INPUTS = blocks(4, 2, 2 * THREAT_INPUTS, after=SCENE_INPUTS)

# One seat's turn, as its habits describe it. Kinds are rated when first asked for.
TURN = layout(
    rated="i8",
    appeals=("f4", (KIND_COUNT, CUES * TEMPERAMENTS)),
    cues=("i8", (KIND_COUNT, CUES)),
    # One card's share of the next player's hand, and all of a kind's: at random, and by what that player has shown.
    each=("f8", (2, KIND_COUNT)),
    shares=("f8", (2, KIND_COUNT)),
)


@compiled
def put_scene(table: Record, position: Record, network: Record) -> None:
    size, side = floor_of(table, position.floor).count, side_of(table, position.seat)
    margin = clip(card_lead(table, position.cards, side) / sqrt(position.to_play + size) / 2, 1.0)
    prize, is_last = min(1.0, table.most_cards / 30), 1.0 * (position.stock == 0)
    network.count = 0
    put(network, HAND_SIZE + position.sizes[position.seat] - 1, 1.0)
    put(network, FLOOR_SIZE + min(size, 5), 1.0)
    put(network, SEATING + table.seating, 1.0)
    context = (
        1.0 * (position.seat == table.players - 1),
        position.to_play / 48,
        1.0 * (position.to_play <= 16),
        is_last,
        is_last * (position.last_taker == side),
        prize,
        prize * margin,
        prize * abs(margin),
        6 * size_of(position.unplayed & SWEEPER_MASK) / position.to_play,
        1.0 * (table.unit > 10),
    )
    put_all(network, CONTEXT, context)


@compiled
def put_kind(position: Record, network: Record, kind: int, style: int) -> None:
    network.count = network.shared
    put(network, KIND + kind, 1.0)
    put(network, COPIES + min(4, size_of(position.unplayed & SAME_RANK[kind])), 1.0)
    put(network, STYLE + style, 1.0)


@compiled
def begin_appeals(table: Record, position: Record, beliefs: Record, turn: Record, network: Record) -> None:
    following = seat_after(table, position.seat, 1)
    is_dealt, total = position.sizes[following] > 0, 0.0
    for kind in range(KIND_COUNT):
        turn.each[1, kind] = beliefs.odds[following, kind] if is_dealt else 1.0
        total += turn.each[1, kind] * count_of(position.unplayed, kind)
    at_random = 1 / max(1, position.to_play - 1)
    scale = at_random * position.to_play / total
    for kind in range(KIND_COUNT):
        turn.each[0, kind], turn.each[1, kind] = at_random, scale * turn.each[1, kind]
        for row in range(2):
            turn.shares[row, kind] = turn.each[row, kind] * count_of(position.unplayed, kind)
    put_scene(table, position, network)
    begin(network)


@compiled
def put_appeal_inputs(table: Record, position: Record, turn: Record, network: Record, kind: int) -> None:
    option = floor_of(table, position.floor).best[kind]
    left = floor_of(table, option.after)
    put_kind(position, network, kind, option.style + 0)
    put(network, LEFT + min(left.count, 3), 1.0)
    put(network, GAIN, option.points / table.unit)
    put(network, GAIN + 1, option.cards / 4)
    replies = position.sizes[seat_after(table, position.seat, 1)] or table.hand_size
    for row in range(2):
        share = turn.shares[row, kind]
        turn.shares[row, kind] = share - turn.each[row, kind]
        put_threats(table, network, RISKS + row * THREAT_INPUTS, left, turn.shares[row], replies)
        turn.shares[row, kind] = share
    others = ~SWEEPER_MASK & ~SAME_RANK[kind]
    turn.cues[kind, 1], turn.cues[kind, 2] = SAME_RANK[kind], left.taken_by & others
    turn.cues[kind, 3], turn.cues[kind, 4] = left.basra_by, SWEEPER_MASK


@compiled
def rate_kinds(table: Record, position: Record, beliefs: Record, turn: Record, network: Record, wanted: int) -> None:
    """Set `turn.rated` to 0 before the first call for a turn."""
    wanted &= ~turn.rated
    if wanted:
        begin_appeals(table, position, beliefs, turn, network)
    while wanted:
        kind, wanted = take_kind(wanted)
        put_appeal_inputs(table, position, turn, network, kind)
        run(network)
        appeals, outputs = turn.appeals[kind], network.outputs
        for output in range(CUES * TEMPERAMENTS):
            appeals[output] = exp(outputs[output] + 0.0)
        turn.rated |= 7 << 3 * kind


@compiled
def has_cue(turn: Record, hand: int, kind: int, cue: int) -> bool:
    return cue == 0 or hand - one(kind) & turn.cues[kind, cue] != 0


@compiled
def odds_of(turn: Record, hand: int, kind: int, temperament: int) -> float:
    """The odds that a card of this kind is the one played from this hand."""
    odds = 1.0 * count_of(hand, kind)
    for cue in range(CUES):
        factor = turn.appeals[kind, cue * TEMPERAMENTS + temperament] + 0.0
        odds *= factor if has_cue(turn, hand, kind, cue) else 1.0
    return odds
