"""Plays rounds between the network and its sparring partners, and collects examples from them."""

from math import exp, inf

import numpy as np

from games.bots.beliefs import STRANGER
from games.bots.habits import GRABBER, PLANNER, TACTICIAN

from .captures import make_room
from .compiled import Record, compiled, layout
from .examples import EXAMPLES, note_choice, note_hand
from .forecasting import GUESSES, begin_forecast, put_move
from .networks import NETWORKS, run, write_inputs
from .reading import BELIEFS, begin_deal, begin_tells, judge, meet_strangers, rate_kinds, update_odds
from .rounds import LARGEST_DECK, MOST_SEATS, ROUND, card_lead, is_open, list_options, play, shuffle, start
from .sparring import IMAGINED, count_replies, finish_duel, play_outs
from .tables import TABLE

LAMBDA = 0.35
EXPLORATION = 0.03
# In this share of rounds, a sparring partner makes this share of its moves at random.
SLOPPINESS = 0.15
# How often the two players of a team are drawn separately.
MIXED_TEAMS = 0.25
# The shares of moves that the two small networks learn from.
CHOICES_NOTED, HANDS_NOTED = 0.6, 0.2

# Scores are in the order and units of the forecast's outputs. `standing` is the side's score just after the move,
# and `best` its score at the end of the round, as forecast for the best move.
DECISION = layout(seat="i8", explored="?", standing=("f8", 4), best=("f8", 4))
PLAYER = layout(temperament="i8", watched="?", whim="f8", card_worth="f8", reply_weight="f8")
SIMULATOR = layout(
    table=TABLE,
    game=ROUND,
    beliefs=BELIEFS,
    guesses=GUESSES,
    imagined=IMAGINED,
    networks=NETWORKS,
    examples=EXAMPLES,
    players=(PLAYER, MOST_SEATS),
    decisions=(DECISION, LARGEST_DECK),
    decided="i8",
    ending=("f8", 4),
)


@compiled
def _draw_temperament() -> int:
    temperament, roll = 0, np.random.random()
    while temperament < len(STRANGER) - 1 and roll > STRANGER[temperament]:
        roll -= STRANGER[temperament]
        temperament += 1
    return temperament


@compiled
def _seat_players(table: Record, players: Record, side: int, rival: int) -> None:
    """The network plays `side`. The others have the temperament `rival`, or are drawn at random if that is -1."""
    for seat in range(table.players):
        player = players[seat]
        if rival >= 0 or seat == side:
            player.temperament = PLANNER if seat % table.sides == side else rival
        elif seat >= table.sides and np.random.random() > MIXED_TEAMS:
            player.temperament = players[seat - table.sides].temperament
        else:
            player.temperament = _draw_temperament()
        if rival >= 0:
            player.whim = 0
        elif player.temperament == PLANNER:
            player.whim = EXPLORATION
        else:
            player.whim = SLOPPINESS * (np.random.random() < SLOPPINESS)
        # Tastes vary, so that the network learns a kind of player and not one program.
        player.card_worth = 1.1 + np.random.random()
        player.reply_weight = 0 if player.temperament == GRABBER else 0.6 + 0.4 * np.random.random()
    for seat in range(table.players):
        players[seat].watched = False
        for other in range(table.players):
            players[seat].watched |= other != seat and players[other].temperament == PLANNER


@compiled
def _write_standing(table: Record, game: Record, side: int, gain: int, score: Record) -> None:
    ours, theirs = game.points[side] + gain, 0.0
    for other in range(table.sides):
        theirs += game.points[other] * (other != side) / (table.sides - 1)
    score[0], score[1], score[2], score[3] = (ours - theirs) / table.unit, (ours + theirs) / 2 / table.unit, 0, 0


@compiled
def _decide(simulator: Record, count: int, forced: int) -> int:
    """Pick the network's best move, unless one is forced, and record the decision."""
    table, game, network = simulator.table, simulator.game, simulator.networks.layers
    decision, side = simulator.decisions[simulator.decided], game.seat % table.sides
    begin_forecast(table, game, simulator.beliefs, simulator.guesses, network)
    best, most, outputs = 0, -inf, network.outputs
    for index in range(count):
        option = game.options[index]
        put_move(table, game, simulator.guesses, network, option)
        run(network)
        ours, theirs = 1 / (1 + exp(-outputs[2])), 1 / (1 + exp(-outputs[3]))
        value = option.points + table.unit * outputs[0] + table.stake * (ours - theirs / (table.sides - 1))
        if value > most:
            best, most = index, value
            _write_standing(table, game, side, option.points, decision.best)
            decision.best[0] += outputs[0]
            decision.best[1] += outputs[1]
            decision.best[2], decision.best[3] = ours, theirs
    chosen = best if forced < 0 else forced
    decision.seat, decision.explored = game.seat, chosen != best
    _write_standing(table, game, side, game.options[chosen].points, decision.standing)
    put_move(table, game, simulator.guesses, network, game.options[chosen])
    examples = simulator.examples.layers
    write_inputs(network, examples.inputs[examples.count + simulator.decided])
    simulator.decided += 1
    return chosen


@compiled
def _choose(simulator: Record) -> int:
    table, game = simulator.table, simulator.game
    player, count = simulator.players[game.seat], list_options(table, game)
    if is_open(table, game):
        return finish_duel(table, game, count) if count > 1 else 0
    forced = int(np.random.random() * count) if count == 1 or np.random.random() < player.whim else -1
    if player.temperament == PLANNER:
        return _decide(simulator, count, forced)
    if forced >= 0:
        return forced
    if player.temperament == TACTICIAN:
        return play_outs(table, game, simulator.imagined, count)
    return count_replies(table, game, count, player.card_worth, player.reply_weight)


@compiled
def watch(simulator: Record, played: Record) -> None:
    """Update the table's beliefs with a move that is about to be made."""
    table, game, beliefs, examples = simulator.table, simulator.game, simulator.beliefs, simulator.examples
    appeal, tells = simulator.networks.appeal, simulator.networks.tells
    if game.sizes[game.seat] == 1 or is_open(table, game):
        return
    rate_kinds(table, game, beliefs, appeal)
    judge(game, beliefs, played)
    begin_tells(table, game, beliefs, tells, played)
    if np.random.random() < CHOICES_NOTED:
        note_choice(table, game, beliefs, appeal, played, simulator.players[game.seat].temperament, examples.appeal)
    if np.random.random() < HANDS_NOTED:
        note_hand(table, game, beliefs, tells, played, examples.tells)
    update_odds(table, game, beliefs, tells, played)


@compiled
def _write_ending(table: Record, game: Record, side: int, score: Record) -> None:
    _write_standing(table, game, side, 0, score)
    for other in range(table.sides):
        if card_lead(table, game.cards, other) > 0:
            score[2 if other == side else 3] = 1


@compiled
def _write_targets(simulator: Record) -> None:
    """TD(λ): each move's target blends the next forecast with the next target."""
    table, examples, ending = simulator.table, simulator.examples.layers, simulator.ending
    for seat in range(table.players):
        _write_ending(table, simulator.game, seat % table.sides, ending)
        for index in range(simulator.decided - 1, -1, -1):
            decision, row = simulator.decisions[index], examples.count + index
            if decision.seat == seat:
                examples.stakes[row] = table.stake / table.unit
                kept = 0 if decision.explored else LAMBDA
                for output in range(4):
                    examples.targets[row, output] = ending[output] - decision.standing[output]
                    ending[output] = kept * ending[output] + (1 - kept) * decision.best[output]
    examples.count += simulator.decided


@compiled
def play_rounds(simulator: Record, rounds: int, seed: int, rival: int) -> float:
    """Add to the examples, and return the network's mean lead. `rival` is a temperament, or -1 for training."""
    table, game, ending, lead = simulator.table, simulator.game, simulator.ending, 0.0
    for number in range(rounds):
        # Each deck is played from every side, which lowers the noise of a measured lead.
        np.random.seed(seed + (number // table.sides if rival >= 0 else number))
        side = number % table.sides
        make_room(table)
        shuffle(table, game)
        start(table, game)
        _seat_players(table, simulator.players, side, rival)
        meet_strangers(simulator.beliefs)
        simulator.decided = 0
        while game.to_play:
            option, dealt = game.options[_choose(simulator)], game.dealt
            if simulator.players[game.seat].watched:
                watch(simulator, option)
            play(table, game, option)
            if game.dealt != dealt:
                begin_deal(simulator.beliefs)
        _write_targets(simulator)
        _write_ending(table, game, side, ending)
        lead += table.unit * ending[0] + table.stake * (ending[2] - ending[3] / (table.sides - 1))
    return lead / rounds
