"""Plays a deal out many times, and other deals of the same cards once each, by simple models of how people play."""

from math import inf

import numpy as np

from games.bots.kinds import KOMI_KIND

from .arithmetic import exp, roll
from .beliefs import meet_strangers
from .compiling import Record, compiled, entry
from .endgame import solve_move
from .features import begin_forecast
from .floors import floor_of
from .habits import COUNTER
from .keys import RANKS, sweeps, take_kind
from .outlook import forecast, write_result
from .players import careful_value, make_typical
from .playouts import deal_pools, play_out, shuffle_pools
from .rounds import awaits_deal, deal, is_open, play, side_of, start
from .search import rate_options
from .stories import begin_story, option_told, play_told
from .tables import LARGEST_HAND
from .vectors import copy
from .workspace import CORE, POLICY_COUNT

ANY_CAPTURE, GAINS, GAINS_LOWEST_FIRST, CAREFUL, GREEDY_FINISH, PLANNED = range(POLICY_COUNT)
# For each policy: the gap in value, in `classic` points, that makes one move e times as likely as another; the share
# of moves that are made at random; and how common such players are taken to be.
TEMPERATURES = np.array((0.7, 0.4, 0.02, 0.15, 1.5, 0.4))
WHIMS = np.array((0.05, 0.02, 0.02, 0.02, 0.02, 0.02))
PRIORS = np.array((0.15, 0.15, 0.15, 0.2, 0.15, 0.2))
# Added to every move's likelihood, so that one odd move does not rule a policy out.
SURPRISE = 0.02
# A last deal with more cards in a hand is too slow to solve many times.
LARGEST_SOLVED_HAND = 4
REAL, OTHERS = range(2)


@compiled
def _list_richest(table: Record, position: Record) -> int:
    """Where a card can capture in several ways, only the richest is considered."""
    floor, rest, count = floor_of(table, position.floor), position.hands[position.seat], 0
    while rest:
        kind, rest = take_kind(rest)
        copy(table.options[count], floor.best[kind])
        count += 1
    return count


@compiled
def _place_in_hand(kind: int) -> int:
    return 6 if kind == KOMI_KIND else RANKS[kind]


@compiled
def _value(core: Record, position: Record, policy: int, index: int, count: int, to_beat: float) -> float:
    table = core.table
    option, point = table.options[index], table.unit / 10
    if policy == ANY_CAPTURE:
        return 0.8 * point + 0.15 * option.worth if option.cards else -4 * point * sweeps(option.kind)
    if policy == GAINS:
        return option.worth
    if policy == GAINS_LOWEST_FIRST:
        # A hand is shown in order, and many players take the first of equal cards.
        lower = 0
        for other in range(count):
            lower += _place_in_hand(table.options[other].kind) < _place_in_hand(option.kind)
        return option.worth - lower * point / 20
    if policy == GREEDY_FINISH and is_open(table, position):
        # The hands are known, so this player does not waver.
        return 20 * play_out(table, position, core.play_outs, option, 1)
    if policy == PLANNED and position.sizes[position.seat] <= LARGEST_SOLVED_HAND:
        # A move that is far behind needs no exact value.
        return solve_move(table, position, core.outlook, option, to_beat - 3 * point, LARGEST_HAND)
    return careful_value(table, position, core.player, option) + option.worth / 2 * (policy == GREEDY_FINISH)


@compiled
def _write_odds(core: Record, node: Record, policy: int, count: int) -> None:
    table, position, values, odds = core.table, node.position, core.values, core.luck.odds
    if policy == PLANNED and not is_open(table, position):
        best = values[rate_options(core, node, 0, count)]
    else:
        if policy == GREEDY_FINISH and is_open(table, position):
            shuffle_pools(table, position, core.play_outs, core.dice, 1)
            deal_pools(table, position, core.play_outs, 1)
        best = -inf
        for index in range(count):
            values[index] = _value(core, position, policy, index, count, best)
            best = max(best, values[index])
    total = 0.0
    for index in range(count):
        odds[index] = exp((values[index] - best) / (TEMPERATURES[policy] * table.unit / 10))
        total += odds[index]
    for index in range(count):
        odds[index] = odds[index] * (1 - WHIMS[policy]) / total + WHIMS[policy] / count


@compiled
def _pick(weights: Record, count: int, dice: Record) -> int:
    total = 0.0
    for index in range(count):
        total += weights[index]
    rest, index = total * roll(dice), 0
    while index < count - 1 and rest >= weights[index]:
        rest -= weights[index]
        index += 1
    return index


@compiled
def _play_deal(core: Record, node: Record, points: Record, basras: Record) -> None:
    table, position, luck, outlook = core.table, node.position, core.luck, core.outlook
    for seat in range(table.players):
        luck.policies[seat] = _pick(luck.weights[seat], POLICY_COUNT, core.dice)
        basras[seat] = 0
    while not awaits_deal(position):
        count, chosen = _list_richest(table, position), 0
        if count > 1:
            _write_odds(core, node, luck.policies[position.seat], count)
            chosen = _pick(luck.odds, count, core.dice)
        option = table.options[chosen]
        basras[side_of(table, position.seat)] += option.basra
        if position.stock and position.to_play == position.stock + 1:
            begin_forecast(table, position, node.beliefs, core.guesses, core.model.forecast)
            forecast(table, position, core.guesses, core.model.forecast, option, outlook)
        play(table, position, option)
    if not position.stock:
        write_result(table, position, outlook)
    for side in range(table.sides):
        points[side] = outlook.totals[side] + table.stake * outlook.most_cards[side]


@entry(CORE)
def play_deals(core: Record, real: int, others: int) -> None:
    """The story ends just after a deal, and has every hand.

    The real deal and the others are played out alike, by what was known before either, so the mean stays at zero.
    """
    table, story, luck, node = core.table, core.story, core.luck, core.nodes[0]
    position, dealt, before = node.position, core.nodes[1].position, core.nodes[2].position
    # Guesses about the other hands would cost more than they add here.
    meet_strangers(node.beliefs)
    make_typical(table, core.player, COUNTER)
    for seat in range(table.players):
        for policy in range(POLICY_COUNT):
            luck.weights[seat, policy] = PRIORS[policy]

    begin_story(table, story, position)
    for index in range(story.length):
        kind, count = option_told(table, story, position, index).kind, _list_richest(table, position)
        for policy in range(POLICY_COUNT if count > 1 else 0):
            _write_odds(core, node, policy, count)
            for place in range(count):
                if table.options[place].kind == kind:
                    luck.weights[position.seat, policy] *= SURPRISE + luck.odds[place]
        option = option_told(table, story, position, index)
        copy(before, position)
        play(table, before, option)
        play_told(table, story, position, index, option)
    copy(dealt, position)

    for sample in range(real + others):
        row, place = (REAL, sample) if sample < real else (OTHERS, sample - real)
        copy(position, dealt if row == REAL else before)
        if row == OTHERS and story.length:
            deal(table, position, core.dice)
        elif row == OTHERS:
            start(table, position, core.dice)
        _play_deal(core, node, luck.points[row, place], luck.basras[row, place])
