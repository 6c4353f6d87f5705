"""The search of the expert and the review: our move, the likely replies, our best follow-up, and so on.

Every move is tried in the same sampled worlds. Worlds in which the table would have seen the same moves stay together,
and get one follow-up, so the search never relies on knowing the sampled hands.
"""

from math import inf

from games.bots.kinds import KIND_COUNT

from .arithmetic import chance_from
from .beliefs import is_telling, read_move
from .compiling import Record, compiled, recursive
from .endgame import solve
from .features import begin_forecast
from .floors import floor_of
from .habits import odds_of, rate_kinds
from .keys import take_kind
from .outlook import final_value, forecast, forecast_value
from .rounds import awaits_deal, deal, list_options, play, side_of
from .vectors import copy

# A reply that a hand makes less often than this is left out.
UNLIKELY = 0.02
# Reading a move is slow, so it is skipped where fewer worlds than this would gain by it.
WORTH_READING = 5


@compiled
def rate_options(core: Record, node: Record, first: int, end: int) -> int:
    """Put the network's first impressions in `core.values`, and return the index of the best."""
    table, position, network, best = core.table, node.position, core.model.forecast, first
    begin_forecast(table, position, node.beliefs, core.guesses, network)
    for index in range(first, end):
        forecast(table, position, core.guesses, network, table.options[index], core.outlook)
        core.values[index] = forecast_value(table, position, core.outlook)
        if core.values[index] > core.values[best]:
            best = index
    return best


@compiled
def step(core: Record, level: int, option: Record, worlds: int) -> None:
    """Make the next node on the path."""
    node, child = core.nodes[level], core.nodes[level + 1]
    copy(child.position, node.position)
    copy(child.beliefs, node.beliefs)
    if worlds >= WORTH_READING and is_telling(core.table, node.position):
        read_move(core.table, node.position, child.beliefs, node.turn, core.model, option)
    play(core.table, child.position, option)
    child.turn.rated = 0


@compiled
def search_weight(core: Record, worlds: int) -> float:
    """The search's weight against the first impression. It is less with few worlds, or several replies in a row."""
    replies = core.table.players - 1
    return core.plan.trust * worlds / (worlds + 3 * replies * replies)


@compiled
def _hand_in(core: Record, position: Record, particle: Record) -> int:
    # A hidden hand is 0 at the root, so by now it is minus what has been played from it.
    return core.samples.worlds[particle.world].hands[position.seat] + position.hands[position.seat]


@compiled
def _list_replies(core: Record, node: Record, first: int, end: int, free: int) -> int:
    """Write a particle for each reply from `free` on: in a duel all likely ones, otherwise one drawn by its odds."""
    position, particles, turn = node.position, core.particles, node.turn
    has_choice = position.sizes[position.seat] > 1
    if has_choice:
        held = 0
        for index in range(first, end):
            held |= _hand_in(core, position, particles[index])
        rate_kinds(core.table, position, node.beliefs, turn, core.model.appeal, held)
    for index in range(first, end):
        parent = particles[index]
        world, hand = core.samples.worlds[parent.world], _hand_in(core, position, parent)
        rest, listed, total = hand, free, 0.0
        while rest:
            kind, rest = take_kind(rest)
            odds = odds_of(turn, hand, kind, world.temperaments[position.seat] + 0) if has_choice else 1.0
            particles[listed].kind, particles[listed].weight = kind, odds
            listed, total = listed + 1, total + odds

        start, kept = free, 0.0
        drawn = total * chance_from(world.seed - position.to_play) if core.table.players > 2 else -1.0
        for place in range(start, listed):
            odds = particles[place].weight
            if odds >= UNLIKELY * total if core.table.players == 2 else drawn < odds or place == listed - 1:
                particles[free].kind, particles[free].weight = particles[place].kind, odds
                free, kept = free + 1, kept + odds
                if core.table.players > 2:
                    break
            drawn -= odds
        for place in range(start, free):
            reply, share = particles[place], particles[place].weight / kept
            reply.world, reply.parent, reply.share, reply.weight = parent.world, index, share, share * parent.weight
    return free


@compiled
def _group_by_kind(particles: Record, bounds: Record, first: int, end: int) -> None:
    """Copy these particles to the space after them, so that `bounds[kind]` is where each kind's start."""
    for kind in range(KIND_COUNT + 2):
        bounds[kind] = end if kind < 2 else 0
    for index in range(first, end):
        bounds[particles[index].kind + 2] += 1
    for kind in range(1, KIND_COUNT + 1):
        bounds[kind + 1] += bounds[kind]
    for index in range(first, end):
        kind = particles[index].kind
        copy(particles[bounds[kind + 1]], particles[index])
        bounds[kind + 1] += 1


@compiled
def _finish(core: Record, level: int, first: int, end: int, listed: int) -> None:
    """Value the particles at the end of the round, or by solving the duel's last deal that comes next."""
    table, position, last = core.table, core.nodes[level].position, core.nodes[level + 1].position
    side = side_of(table, core.nodes[0].position.seat)
    value = 0.0 if position.to_play else final_value(table, position, core.outlook, side)
    for index in range(first, end):
        if position.to_play:
            copy(last, position)
            core.dice.state = core.samples.worlds[core.particles[index].world].seed
            deal(table, last, core.dice)
            _, value = solve(table, last, core.outlook, listed, list_options(table, last.floor, last.hands[0], listed))
            value = -value if side else value
        core.particles[index].value = value


@compiled
def blend(particles: Record, first: int, end: int, impression: float, trust: float) -> float:
    """Draw these particles' values towards the first impression, and return their mean."""
    total = weight = 0.0
    for index in range(first, end):
        particles[index].value = impression + trust * (particles[index].value - impression)
        total += particles[index].weight * particles[index].value
        weight += particles[index].weight
    return total / weight


@recursive
def explore(core: Record, level: int, first: int, end: int, free: int, listed: int, depth: int) -> None:
    """Value the particles from `first` to `end`. Particles are free from `free` on, and options from `listed` on."""
    table, node, plan, particles, worlds = core.table, core.nodes[level], core.plan, core.particles, end - first
    position, bounds = node.position, node.bounds
    if awaits_deal(position):
        _finish(core, level, first, end, listed)
        return

    if position.seat != core.nodes[0].position.seat:
        _group_by_kind(particles, bounds, free, _list_replies(core, node, first, end, free))
        for kind in range(KIND_COUNT):
            if bounds[kind] < bounds[kind + 1]:
                step(core, level, floor_of(table, position.floor).best[kind], bounds[kind + 1] - bounds[kind])
                explore(core, level + 1, bounds[kind], bounds[kind + 1], bounds[KIND_COUNT], listed, depth)
        for index in range(first, end):
            particles[index].value = 0
        for index in range(bounds[0], bounds[KIND_COUNT]):
            particles[particles[index].parent].value += particles[index].share * particles[index].value
        return

    last = list_options(table, position.floor, position.hands[position.seat], listed)
    if plan.to_the_end and last == listed + 1:
        step(core, level, table.options[listed], worlds)
        explore(core, level + 1, first, end, free, last, depth)
        return
    best = rate_options(core, node, listed, last)
    chooses = depth > 0 and worlds >= plan.crowd and (plan.to_the_end or position.sizes[position.seat] > 1)
    # With too few worlds to choose by, a search to the end follows the move that looks best.
    cutoff = core.values[best] - plan.close if chooses else core.values[best] if plan.to_the_end else inf
    weight, most = search_weight(core, worlds) if chooses else plan.trust, -inf
    for index in range(first, end):
        particles[index].kept = core.values[best]
    for option in range(listed, last):
        if core.values[option] >= cutoff:
            step(core, level, table.options[option], worlds)
            explore(core, level + 1, first, end, free, last, depth - 1)
            value = blend(particles, first, end, core.values[option], weight)
            for index in range(first, end if value > most else first):
                particles[index].kept = particles[index].value
            most = max(most, value)
    for index in range(first, end):
        particles[index].value = particles[index].kept
