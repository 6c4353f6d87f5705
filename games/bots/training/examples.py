"""What self-play collects for the three networks to learn from."""

from games.bots.core.arithmetic import log
from games.bots.core.beliefs import TELLS_INPUTS, begin_tells, put_tells_inputs
from games.bots.core.compiling import Record, compiled, layout
from games.bots.core.features import INPUTS
from games.bots.core.habits import APPEAL_INPUTS, CUES, TEMPERAMENTS, begin_appeals, has_cue, put_appeal_inputs
from games.bots.core.keys import count_of, one, take_kind
from games.bots.core.rounds import seat_after
from games.bots.core.tables import LARGEST_DECK
from games.bots.kinds import KIND_COUNT

ROUNDS_PER_BATCH = 600
MOST_ROWS = ROUNDS_PER_BATCH * LARGEST_DECK


def _picks(inputs: int, outputs: int) -> Record:
    """Groups of rows, each group a pick among kinds. A row's log-odds are `offset` plus its outputs times `mix`."""
    return layout(
        inputs=("f4", (2 * MOST_ROWS, inputs)),
        mix=("f4", (2 * MOST_ROWS, outputs)),
        offset=("f4", 2 * MOST_ROWS),
        picked=("f4", 2 * MOST_ROWS),
        starts=("i8", 2 * MOST_ROWS),
        count="i8",
        groups="i8",
    )


EXAMPLES = layout(
    forecast=layout(
        inputs=("f4", (MOST_ROWS, INPUTS)), targets=("f4", (MOST_ROWS, 4)), stakes=("f4", MOST_ROWS), count="i8"
    ),
    appeal=_picks(APPEAL_INPUTS, CUES * TEMPERAMENTS),
    tells=_picks(TELLS_INPUTS, 1),
)


@compiled
def write_inputs(network: Record, row: Record) -> None:
    for index in range(len(row)):
        row[index] = 0
    for entry in range(network.count):
        row[network.indexes[entry]] += network.values[entry]


@compiled
def _begin_group(picks: Record) -> bool:
    if picks.count + KIND_COUNT > len(picks.offset):
        return False
    picks.starts[picks.groups] = picks.count
    picks.groups += 1
    return True


@compiled
def note_choice(table: Record, node: Record, network: Record, played: Record, temperament: int, picks: Record) -> None:
    """Which card of its hand a player of this temperament chose."""
    if not _begin_group(picks):
        return
    rest = hand = node.position.hands[node.position.seat]
    begin_appeals(table, node.position, node.beliefs, node.turn, network)
    while rest:
        (kind, rest), row = take_kind(rest), picks.count
        put_appeal_inputs(table, node.position, node.turn, network, kind)
        write_inputs(network, picks.inputs[row])
        for cue in range(CUES):
            for each in range(TEMPERAMENTS):
                picks.mix[row, cue * TEMPERAMENTS + each] = each == temperament and has_cue(node.turn, hand, kind, cue)
        picks.offset[row], picks.picked[row] = log(1.0 * count_of(hand, kind)), kind == played.kind
        picks.count += 1


@compiled
def note_hand(table: Record, node: Record, network: Record, played: Record, picks: Record) -> None:
    """Which of the cards that the next seat has not seen were kept. Buried cards would be no guess."""
    position = node.position
    if position.stock < position.buried_count or not _begin_group(picks):
        return
    kept = position.hands[position.seat] - one(played.kind)
    unseen = position.unplayed - position.buried - position.hands[seat_after(table, position.seat, 1)]
    rest = unseen = unseen - one(played.kind)
    begin_tells(table, position, node.beliefs, network, played)
    while rest:
        (kind, rest), row = take_kind(rest), picks.count
        put_tells_inputs(table, position, node.beliefs, node.turn, network, played, kind)
        write_inputs(network, picks.inputs[row])
        picks.offset[row] = log(1.0 * count_of(unseen, kind) * node.beliefs.odds[position.seat, kind])
        picks.mix[row, 0], picks.picked[row] = 1, count_of(kept, kind)
        picks.count += 1
