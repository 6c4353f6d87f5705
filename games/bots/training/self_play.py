"""Plays rounds between the network and its sparring partners, and collects examples from them."""

from games.bots.core.arithmetic import DICE, roll, roll_below, scramble
from games.bots.core.beliefs import STRANGER, begin_deal, is_telling, judge, meet_strangers, read_move
from games.bots.core.compiling import Record, compiled, entry, layout
from games.bots.core.endgame import solve
from games.bots.core.features import put_move
from games.bots.core.habits import COUNTER, PLANNER, TEMPERAMENTS, rate_kinds
from games.bots.core.outlook import OUTLOOK, expected_lead, forecast, write_result
from games.bots.core.players import PLAYER, choose_as, make_typical
from games.bots.core.rounds import awaits_deal, deal, list_options, play, side_of, start
from games.bots.core.search import rate_options
from games.bots.core.tables import LARGEST_DECK, MOST_SEATS
from games.bots.core.vectors import copy
from games.bots.core.workspace import CORE

from .examples import EXAMPLES, note_choice, note_hand, write_inputs

LAMBDA = 0.35
EXPLORATION = 0.03
# In this share of rounds, a sparring partner makes this share of its moves at random.
SLOPPINESS = 0.15
# The shares of moves that the two small networks learn from.
CHOICES_NOTED, HANDS_NOTED = 0.4, 0.12
# A duel's last deal is its greatest source of noise, so it is dealt this often, and the mean is learnt.
LAST_DEALS = 6

# Scores are in the order and units of the forecast's outputs. `standing` is the side's score just after the move,
# and `best` its score at the end of the round, as forecast for the best move.
DECISION = layout(seat="i8", explored="?", standing=("f8", 4), best=("f8", 4))
SIMULATOR = layout(
    core=CORE,
    examples=EXAMPLES,
    # The cards have dice of their own, so that a round can be played again from the other side.
    shuffler=DICE,
    players=(PLAYER, MOST_SEATS),
    mixed_teams="f8",
    whims=("f8", MOST_SEATS),
    decisions=(DECISION, LARGEST_DECK),
    decided="i8",
    result=OUTLOOK,
    ending=("f8", 4),
)


@compiled
def _draw_temperament(dice: Record) -> int:
    temperament, rest = 0, roll(dice)
    while temperament < TEMPERAMENTS - 1 and rest > STRANGER[temperament]:
        rest -= STRANGER[temperament]
        temperament += 1
    return temperament


@compiled
def _seat_players(simulator: Record, side: int, rival: int) -> None:
    """The network plays `side`. The others have the temperament `rival`, or are drawn at random if that is -1."""
    table, dice, players = simulator.core.table, simulator.core.dice, simulator.players
    for seat in range(table.players):
        if rival >= 0 or seat == side:
            temperament = PLANNER if side_of(table, seat) == side else rival
        elif seat >= table.sides and roll(dice) > simulator.mixed_teams:
            temperament = players[seat - table.sides].temperament
        else:
            temperament = _draw_temperament(dice)
        player, simulator.whims[seat] = players[seat], 0
        make_typical(table, player, temperament)
        player.samples = 40
        if rival >= 0:
            continue
        simulator.whims[seat] = EXPLORATION if temperament == PLANNER else SLOPPINESS * (roll(dice) < SLOPPINESS)
        # Tastes vary, so that the network learns a kind of player and not one program.
        player.samples = 16 + roll_below(dice, 25)
        if temperament != COUNTER or roll(dice) < 0.5:
            player.card_worth, player.lay_weight, player.patience = 1.1 + roll(dice), 1e-4, 0
            player.reply_weight *= 0.75 + 0.5 * roll(dice)


@compiled
def _write_score(table: Record, outlook: Record, side: int, score: Record) -> None:
    theirs = most_theirs = 0.0
    for other in range(table.sides):
        theirs += outlook.totals[other] * (other != side) / (table.sides - 1)
        most_theirs += outlook.most_cards[other] * (other != side)
    ours = outlook.totals[side]
    score[0], score[1] = (ours - theirs) / table.unit, (ours + theirs) / 2 / table.unit
    score[2], score[3] = outlook.most_cards[side], most_theirs


@compiled
def _decide(simulator: Record, count: int, forced: int) -> int:
    """Pick the network's best move, unless one is forced, and record the decision."""
    core, examples = simulator.core, simulator.examples.forecast
    table, position, network, outlook = core.table, core.nodes[0].position, core.model.forecast, core.outlook
    decision, side = simulator.decisions[simulator.decided], side_of(table, position.seat)
    best = rate_options(core, core.nodes[0], 0, count)
    if best != count - 1:
        forecast(table, position, core.guesses, network, table.options[best], outlook)
    _write_score(table, outlook, side, decision.best)
    chosen = best if forced < 0 else forced
    if chosen != best:
        put_move(table, position, core.guesses, network, table.options[chosen])
    write_inputs(network, examples.inputs[examples.count + simulator.decided])
    for each in range(table.sides):
        outlook.totals[each] = position.points[each] + table.options[chosen].points * (each == side)
        outlook.most_cards[each] = 0
    _write_score(table, outlook, side, decision.standing)
    decision.seat, decision.explored = position.seat, chosen != best
    simulator.decided += 1
    return chosen


@compiled
def _choose(simulator: Record) -> int:
    core = simulator.core
    table, position, dice = core.table, core.nodes[0].position, core.dice
    player = simulator.players[position.seat]
    count = list_options(table, position.floor, position.hands[position.seat], 0)
    forced = roll_below(dice, count) if count == 1 or roll(dice) < simulator.whims[position.seat] else -1
    if player.temperament == PLANNER:
        return _decide(simulator, count, forced)
    return forced if forced >= 0 else choose_as(table, position, player, core.play_outs, dice, 0, count)


@compiled
def _watch(simulator: Record, played: Record) -> None:
    """Update the table's beliefs with a move that is about to be made."""
    core, examples = simulator.core, simulator.examples
    table, node, model = core.table, core.nodes[0], core.model
    node.turn.rated = 0
    rate_kinds(table, node.position, node.beliefs, node.turn, model.appeal, node.position.unplayed)
    judge(node.position, node.beliefs, node.turn, played)
    if roll(core.dice) < CHOICES_NOTED:
        temperament = simulator.players[node.position.seat].temperament
        note_choice(table, node, model.appeal, played, temperament, examples.appeal)
    if roll(core.dice) < HANDS_NOTED:
        note_hand(table, node, model.tells, played, examples.tells)
    read_move(table, node.position, node.beliefs, node.turn, model, played)


@compiled
def _finish_duel(simulator: Record) -> None:
    """Every player solves the last deal."""
    core, result = simulator.core, simulator.result
    table, position, outlook = core.table, core.nodes[1].position, core.outlook
    for side in range(2):
        result.totals[side] = result.most_cards[side] = 0
    deals = LAST_DEALS if table.hand_size <= 4 else 1
    for _ in range(deals):
        copy(position, core.nodes[0].position)
        deal(table, position, simulator.shuffler)
        while position.to_play:
            count = list_options(table, position.floor, position.hands[position.seat], 0)
            play(table, position, table.options[solve(table, position, outlook, 0, count)[0] if count > 1 else 0])
        write_result(table, position, outlook)
        for side in range(2):
            result.totals[side] += outlook.totals[side] / deals
            result.most_cards[side] += outlook.most_cards[side] / deals


@compiled
def _write_targets(simulator: Record) -> None:
    """TD(λ): each move's target blends the next forecast with the next target."""
    table, examples, ending = simulator.core.table, simulator.examples.forecast, simulator.ending
    for seat in range(table.players):
        _write_score(table, simulator.result, side_of(table, seat), ending)
        for index in range(simulator.decided - 1, -1, -1):
            decision, row = simulator.decisions[index], examples.count + index
            if decision.seat == seat:
                examples.stakes[row] = table.stake / table.unit
                kept = 0 if decision.explored else LAMBDA
                for output in range(4):
                    examples.targets[row, output] = ending[output] - decision.standing[output]
                    ending[output] = kept * ending[output] + (1 - kept) * decision.best[output]
    examples.count += simulator.decided


@entry(SIMULATOR, is_cached=False)
def play_rounds(simulator: Record, rounds: int, seed: int, rival: int) -> float:
    """Add to the examples, and return the network's mean lead. `rival` is a temperament, or -1 for training."""
    core, lead = simulator.core, 0.0
    table, position, beliefs = core.table, core.nodes[0].position, core.nodes[0].beliefs
    core.outlook.lead_worth, core.outlook.match_worth, core.dice.state = 1, 0, scramble(-seed)
    for number in range(rounds):
        # Each deck is played from every side, which lowers the noise of a measured lead.
        simulator.shuffler.state = scramble(seed + (number // table.sides if rival >= 0 else number))
        side, simulator.decided = number % table.sides, 0
        start(table, position, simulator.shuffler)
        _seat_players(simulator, side, rival)
        meet_strangers(beliefs)
        while True:
            option = table.options[_choose(simulator)]
            if is_telling(table, position):
                _watch(simulator, option)
            play(table, position, option)
            if not position.to_play:
                write_result(table, position, simulator.result)
                break
            if awaits_deal(position) and table.players == 2 and position.stock <= 2 * table.hand_size:
                _finish_duel(simulator)
                break
            if awaits_deal(position):
                deal(table, position, simulator.shuffler)
                begin_deal(beliefs)
        _write_targets(simulator)
        lead += expected_lead(table, simulator.result, side)
    return lead / rounds
