"""games/bots/habits.py and beliefs.py, compiled: what the table makes of each move. The tests compare the two."""

from math import exp, log, sqrt

import numpy as np

from games.bots import habits
from games.bots.beliefs import STRANGER, WHIM
from games.bots.floors import PLAYS_AS, STYLES
from games.bots.habits import MOST_LOG_ODDS, TEMPERAMENTS

from .captures import floor_of
from .compiled import Record, compiled, layout
from .networks import begin, put, run
from .rounds import MOST_SEATS, card_lead, count_held
from .tables import KIND_COUNT

TEMPERAMENT_COUNT = len(TEMPERAMENTS)
RANKS = np.array(PLAYS_AS)

BELIEFS = layout(
    # `evidence` includes the present deal, whose hands the table will know only when it is over.
    temperaments=("f8", (MOST_SEATS, TEMPERAMENT_COUNT)),
    evidence=("f8", (MOST_SEATS, TEMPERAMENT_COUNT)),
    odds=("f8", (MOST_SEATS, KIND_COUNT)),
    # For the turn being read: each kind's appeal, and the unplayed cards of each rank.
    appeals=("f8", (KIND_COUNT, 2 * TEMPERAMENT_COUNT)),
    copies=("i8", KIND_COUNT),
)


@compiled
def meet_strangers(beliefs: Record) -> None:
    for seat in range(MOST_SEATS):
        for temperament in range(TEMPERAMENT_COUNT):
            beliefs.evidence[seat, temperament] = STRANGER[temperament]
    begin_deal(beliefs)


@compiled
def begin_deal(beliefs: Record) -> None:
    for seat in range(MOST_SEATS):
        total = 0.0
        for temperament in range(TEMPERAMENT_COUNT):
            total += beliefs.evidence[seat, temperament]
        for temperament in range(TEMPERAMENT_COUNT):
            beliefs.temperaments[seat, temperament] = beliefs.evidence[seat, temperament] / total
        for kind in range(KIND_COUNT):
            beliefs.odds[seat, kind] = 1


@compiled
def _odds(log_odds: float) -> float:
    return exp(max(-MOST_LOG_ODDS, min(MOST_LOG_ODDS, log_odds)))


@compiled
def _put_scene(table: Record, game: Record, network: Record) -> None:
    size = floor_of(table, game.floor).count
    lead = card_lead(table, game.cards, game.seat % table.sides)
    margin, prize = max(-1, min(1, lead / sqrt(game.to_play + size) / 2)), min(1, table.stake / 30)
    network.count = 0
    put(network, habits.HAND_SIZE + game.sizes[game.seat] - 1, 1.0)
    put(network, habits.FLOOR_SIZE + min(size, 5), 1.0)
    put(network, habits.SEATING + table.seating, 1.0)
    is_dealer, is_late = 1.0 * (game.seat == table.players - 1), 1.0 * (game.to_play <= 16)
    for index, value in enumerate((is_dealer, game.to_play / 48, is_late, prize, prize * margin, prize * abs(margin))):
        put(network, habits.CONTEXT + index, value)


@compiled
def _put_kind(beliefs: Record, network: Record, kind: int, style: int) -> None:
    network.count = network.shared
    put(network, habits.KIND + kind, 1.0)
    put(network, habits.COPIES + min(4, beliefs.copies[RANKS[kind]]), 1.0)
    put(network, habits.STYLE + style, 1.0)


@compiled
def put_appeal_inputs(table: Record, game: Record, beliefs: Record, network: Record, kind: int) -> None:
    option = floor_of(table, game.floor).best[kind]
    left = floor_of(table, option.after)
    _put_kind(beliefs, network, kind, option.style)
    replies = game.sizes[game.seat] - (game.seat == table.players - 1) or table.hand_size
    points = cards = basra = 0.0
    rest, nothing_better = game.to_play - 1, 1.0
    for index in range(left.taker_count):
        capture = left.best[left.takers[index]]
        count = game.unplayed[capture.kind] - (capture.kind == kind)
        if count > 0:
            rest -= count
            chance = nothing_better - (rest / (game.to_play - 1)) ** replies
            nothing_better -= chance
            points += chance * capture.points
            cards += chance * capture.cards
            basra += chance * (capture.basra > 0)
    put(network, habits.LEFT + min(left.count, 3), 1.0)
    put(network, habits.GAIN, option.points / table.unit)
    put(network, habits.GAIN + 1, option.cards / 4)
    for index, value in enumerate((4 * points / table.unit, cards, 4 * basra, 2 - 2 * nothing_better)):
        put(network, habits.RISK + index, value)


@compiled
def rate_kinds(table: Record, game: Record, beliefs: Record, network: Record) -> None:
    for kind in range(KIND_COUNT):
        beliefs.copies[kind] = 0
    for kind in range(KIND_COUNT):
        beliefs.copies[RANKS[kind]] += game.unplayed[kind]
    _put_scene(table, game, network)
    begin(network)
    for kind in range(KIND_COUNT):
        if game.unplayed[kind]:
            put_appeal_inputs(table, game, beliefs, network, kind)
            run(network)
            # Only a card that is really held needs its factors for a pair.
            for output in range(TEMPERAMENT_COUNT * (2 if count_held(game, game.seat, kind) else 1)):
                beliefs.appeals[kind, output] = _odds(network.outputs[output])


@compiled
def is_paired(game: Record, kind: int) -> bool:
    count = 0
    for index in range(game.sizes[game.seat]):
        count += RANKS[game.hands[game.seat, index]] == RANKS[kind]
    return count > 1


@compiled
def judge(game: Record, beliefs: Record, played: Record) -> None:
    """Weigh each temperament by how well it explains the move. Call `rate_kinds` first."""
    for temperament in range(TEMPERAMENT_COUNT):
        chosen = total = 0.0
        for index in range(game.sizes[game.seat]):
            kind = game.hands[game.seat, index]
            odds = beliefs.appeals[kind, temperament]
            if is_paired(game, kind):
                odds *= beliefs.appeals[kind, TEMPERAMENT_COUNT + temperament]
            total += odds
            chosen += odds * (kind == played.kind)
        beliefs.evidence[game.seat, temperament] *= WHIM + chosen / total


@compiled
def begin_tells(table: Record, game: Record, beliefs: Record, network: Record, played: Record) -> None:
    _put_scene(table, game, network)
    put(network, habits.PLAYED + played.style, 1.0)
    for temperament in range(TEMPERAMENT_COUNT):
        put(network, habits.TEMPERAMENT + temperament, beliefs.temperaments[game.seat, temperament])
    begin(network)


@compiled
def put_tells_inputs(table: Record, game: Record, beliefs: Record, network: Record, played: Record, kind: int) -> None:
    passed_over = 0.0
    for temperament in range(TEMPERAMENT_COUNT):
        chosen, other = beliefs.appeals[played.kind, temperament], beliefs.appeals[kind, temperament]
        passed_over += beliefs.temperaments[game.seat, temperament] * chosen / (chosen + other)
    clue = STYLES if RANKS[kind] == RANKS[played.kind] else floor_of(table, game.floor).best[kind].style
    _put_kind(beliefs, network, kind, floor_of(table, played.after).best[kind].style)
    put(network, habits.CLUE + clue, 1.0)
    put(network, habits.PASSED_OVER, passed_over)
    put(network, habits.PASSED_OVER + 1, log(passed_over + 0.01) / 2)
    put(network, habits.ODDS, log(beliefs.odds[game.seat, kind] + 0.01) / 2)


@compiled
def update_odds(table: Record, game: Record, beliefs: Record, network: Record, played: Record) -> None:
    """Call `rate_kinds` and `begin_tells` first."""
    seat, total = game.seat, 0.0
    for kind in range(KIND_COUNT):
        left = game.unplayed[kind] - (kind == played.kind)
        if left:
            put_tells_inputs(table, game, beliefs, network, played, kind)
            run(network)
            beliefs.odds[seat, kind] *= _odds(network.outputs[0])
            total += left * beliefs.odds[seat, kind]
    for kind in range(KIND_COUNT):
        is_left = game.unplayed[kind] > (kind == played.kind)
        beliefs.odds[seat, kind] = beliefs.odds[seat, kind] * (game.to_play - 1) / total if is_left else 1.0
