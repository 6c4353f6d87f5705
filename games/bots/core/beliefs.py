"""What the table makes of the hands, from the moves that were made and the captures that were not.

No card is ever ruled out, because a player may lay a card while holding a capture. How much a move reveals depends on
the player's temperament. That is judged from the round's earlier deals, whose hands are fully known by now.
"""

from games.bots.kinds import KIND_COUNT

from .arithmetic import exp, log
from .captures import STYLES
from .compiling import Record, compiled, layout
from .floors import floor_of
from .habits import SCENE_INPUTS, TEMPERAMENTS, odds_of, put_kind, put_scene, rate_kinds
from .keys import RANKS, count_of, one, size_of, take_kind
from .networks import begin, blocks, put, run
from .rounds import is_open, seat_after, unseen_cards
from .tables import MOST_SEATS

# The prior probability of each temperament.
STRANGER = (0.35, 0.1, 0.25, 0.3)
# Added to every move's likelihood, so that one surprising move does not decide a player's temperament.
WHIM = 0.01
# The row of `expect_holdings` that is no seat's.
STOCK = MOST_SEATS - 1

PLAYED_STYLE, PLAYED_KIND, CLUE, TEMPERAMENT, PASSED_OVER, ODDS, TELLS_INPUTS = blocks(
    STYLES, KIND_COUNT, STYLES + 1, TEMPERAMENTS, 2, 1, after=SCENE_INPUTS
)

BELIEFS = layout(
    # `evidence` includes the present deal, whose hands the table will know only when it is over.
    temperaments=("f4", (MOST_SEATS, TEMPERAMENTS)),
    evidence=("f4", (MOST_SEATS, TEMPERAMENTS)),
    # The odds that a card of each kind is in each hand, relative to a random deal.
    odds=("f4", (MOST_SEATS, KIND_COUNT)),
)


@compiled
def begin_deal(beliefs: Record) -> None:
    for seat in range(MOST_SEATS):
        total = 0.0
        for temperament in range(TEMPERAMENTS):
            total += beliefs.evidence[seat, temperament]
        for temperament in range(TEMPERAMENTS):
            beliefs.evidence[seat, temperament] /= total
            beliefs.temperaments[seat, temperament] = beliefs.evidence[seat, temperament]
        for kind in range(KIND_COUNT):
            beliefs.odds[seat, kind] = 1


@compiled
def meet_strangers(beliefs: Record) -> None:
    for seat in range(MOST_SEATS):
        for temperament in range(TEMPERAMENTS):
            beliefs.evidence[seat, temperament] = STRANGER[temperament]
    begin_deal(beliefs)


@compiled
def is_telling(table: Record, position: Record) -> bool:
    """A last card is no choice, and in a duel's last deal there is nothing left to guess."""
    return position.sizes[position.seat] > 1 and not is_open(table, position)


@compiled
def judge(position: Record, beliefs: Record, turn: Record, played: Record) -> None:
    """Weigh each temperament by how well it explains the move. The hand's kinds must have been rated."""
    hand = position.hands[position.seat]
    for temperament in range(TEMPERAMENTS):
        total, rest = 0.0, hand
        while rest:
            kind, rest = take_kind(rest)
            total += odds_of(turn, hand, kind, temperament)
        chosen = odds_of(turn, hand, played.kind + 0, temperament)
        beliefs.evidence[position.seat, temperament] *= WHIM + chosen / total


@compiled
def begin_tells(table: Record, position: Record, beliefs: Record, network: Record, played: Record) -> None:
    put_scene(table, position, network)
    put(network, PLAYED_STYLE + played.style, 1.0)
    put(network, PLAYED_KIND + played.kind, 1.0)
    for temperament in range(TEMPERAMENTS):
        put(network, TEMPERAMENT + temperament, beliefs.temperaments[position.seat, temperament] + 0.0)
    begin(network)


@compiled
def put_tells_inputs(
    table: Record, position: Record, beliefs: Record, turn: Record, network: Record, played: Record, kind: int
) -> None:
    # How likely the player was to prefer the card played to this one.
    passed_over = 0.0
    for temperament in range(TEMPERAMENTS):
        chosen, other = turn.appeals[played.kind, temperament], turn.appeals[kind, temperament]
        passed_over += beliefs.temperaments[position.seat, temperament] * chosen / (chosen + other)
    # What the card could do next shows what the player may have been preparing.
    put_kind(position, network, kind, floor_of(table, played.after).best[kind].style + 0)
    clue = STYLES if RANKS[kind] == RANKS[played.kind] else floor_of(table, position.floor).best[kind].style
    put(network, CLUE + clue, 1.0)
    put(network, PASSED_OVER, passed_over)
    put(network, PASSED_OVER + 1, log(passed_over + 0.01) / 2)
    put(network, ODDS, log(beliefs.odds[position.seat, kind] + 0.01) / 2)


@compiled
def read_move(table: Record, position: Record, beliefs: Record, turn: Record, model: Record, played: Record) -> None:
    """Update the odds of the hand that this move is about to be made from. They average 1 over the unplayed cards."""
    rate_kinds(table, position, beliefs, turn, model.appeal, position.unplayed)
    begin_tells(table, position, beliefs, model.tells, played)
    odds, left, total = beliefs.odds[position.seat], position.unplayed - one(played.kind), 0.0
    rest = left
    while rest:
        kind, rest = take_kind(rest)
        put_tells_inputs(table, position, beliefs, turn, model.tells, played, kind)
        run(model.tells)
        odds[kind] *= exp(model.tells.outputs[0] + 0.0)
        total += count_of(left, kind) * odds[kind]
    scale = (position.to_play - 1) / total
    for kind in range(KIND_COUNT):
        odds[kind] = max(1e-6, odds[kind] * scale) if count_of(left, kind) else 1.0


@compiled
def hidden_cards(position: Record, seat: int) -> int:
    return position.sizes[seat] - size_of(position.known[seat])


@compiled
def _scale(row: Record, wanted: int) -> None:
    total = 1e-30
    for kind in range(KIND_COUNT):
        total += row[kind]
    factor = wanted / total
    for kind in range(KIND_COUNT):
        row[kind] *= factor


@compiled
def expect_holdings(table: Record, position: Record, beliefs: Record, held: Record) -> None:
    """How many unseen cards of each kind to expect in the other hands, in the order that they play, and the stock."""
    unseen, others, stock = unseen_cards(table, position), table.players - 1, held[STOCK]
    for kind in range(KIND_COUNT):
        stock[kind] = count_of(unseen, kind)
    for step in range(others):
        seat = seat_after(table, position.seat, step + 1)
        for kind in range(KIND_COUNT):
            held[step, kind] = count_of(unseen, kind) * beliefs.odds[seat, kind]
        _scale(held[step], hidden_cards(position, seat))
        for kind in range(KIND_COUNT):
            stock[kind] = max(stock[kind] - held[step, kind], 0.02 * count_of(unseen, kind))
    # What one hand lacks, another is likelier to have, so the kinds and the hands are scaled in turn.
    for _ in range(3 if others > 1 else 0):
        _scale(stock, position.stock - size_of(position.buried))
        for kind in range(KIND_COUNT):
            total = stock[kind] + 1e-30
            for step in range(others):
                total += held[step, kind]
            factor = count_of(unseen, kind) / total
            stock[kind] *= factor
            for step in range(others):
                held[step, kind] *= factor
        for step in range(others):
            _scale(held[step], hidden_cards(position, seat_after(table, position.seat, step + 1)))
