"""What self-play collects for the three networks to learn from."""

from math import log

from games.bots.features import INPUTS
from games.bots.habits import APPEAL_INPUTS, TELLS_INPUTS

from .compiled import Record, compiled, layout
from .networks import write_inputs
from .reading import TEMPERAMENT_COUNT, is_paired, put_appeal_inputs, put_tells_inputs
from .rounds import LARGEST_DECK, count_held, count_unseen
from .tables import KIND_COUNT

ROUNDS_PER_BATCH = 2000
MOST_ROWS = ROUNDS_PER_BATCH * LARGEST_DECK


def _picks(inputs: int, outputs: int) -> Record:
    """Groups of rows, each group a pick among kinds. A row's log-odds are `offset` plus its outputs times `mix`."""
    return layout(
        inputs=("f4", (MOST_ROWS, inputs)),
        mix=("f4", (MOST_ROWS, outputs)),
        offset=("f4", MOST_ROWS),
        picked=("f4", MOST_ROWS),
        starts=("i8", MOST_ROWS),
        count="i8",
        groups="i8",
    )


EXAMPLES = layout(
    layers=layout(
        inputs=("f4", (MOST_ROWS, INPUTS)), targets=("f4", (MOST_ROWS, 4)), stakes=("f4", MOST_ROWS), count="i8"
    ),
    appeal=_picks(APPEAL_INPUTS, 2 * TEMPERAMENT_COUNT),
    tells=_picks(TELLS_INPUTS, 1),
)


@compiled
def _begin_group(picks: Record) -> bool:
    if picks.count + KIND_COUNT > MOST_ROWS:
        return False
    picks.starts[picks.groups] = picks.count
    picks.groups += 1
    return True


@compiled
def note_choice(
    table: Record, game: Record, beliefs: Record, network: Record, played: Record, temperament: int, picks: Record
) -> None:
    """Which card of its hand a player of this temperament chose."""
    if not _begin_group(picks):
        return
    for kind in range(KIND_COUNT):
        held = count_held(game, game.seat, kind)
        if held:
            row = picks.count
            put_appeal_inputs(table, game, beliefs, network, kind)
            write_inputs(network, picks.inputs[row])
            for each in range(TEMPERAMENT_COUNT):
                picks.mix[row, each] = each == temperament
                picks.mix[row, TEMPERAMENT_COUNT + each] = each == temperament and is_paired(game, kind)
            picks.offset[row], picks.picked[row] = log(held), kind == played.kind
            picks.count += 1


@compiled
def note_hand(table: Record, game: Record, beliefs: Record, network: Record, played: Record, picks: Record) -> None:
    """Which of the cards that the next seat has not seen were kept. Buried cards would be no guess."""
    if game.dealt > table.deck_size or not _begin_group(picks):
        return
    count_unseen(table, game, (game.seat + 1) % table.players)
    game.unseen[played.kind] -= 1
    for kind in range(KIND_COUNT):
        if game.unseen[kind]:
            row = picks.count
            put_tells_inputs(table, game, beliefs, network, played, kind)
            write_inputs(network, picks.inputs[row])
            picks.mix[row, 0], picks.offset[row] = 1, log(game.unseen[kind] * beliefs.odds[game.seat, kind])
            picks.picked[row] = count_held(game, game.seat, kind) - (kind == played.kind)
            picks.count += 1
