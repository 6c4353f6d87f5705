"""What Python asks of the core about one position. An `index` is that of one of its options."""

from math import inf

from .beliefs import begin_deal, is_telling, judge, meet_strangers, read_move
from .compiling import Record, entry, recursive
from .endgame import solve_move
from .features import begin_forecast
from .outlook import final_value, forecast, forecast_chance
from .players import choose_as, make_typical
from .playouts import deal_pools, play_out, shuffle_pools
from .rounds import list_options, play
from .search import blend, explore, rate_options, search_weight, step
from .stories import begin_story, option_told, play_told
from .vectors import copy
from .workspace import CORE
from .worlds import sample_worlds


@entry(CORE)
def take_in_story(core: Record, reads_moves: bool) -> int:
    """Reach the present position, and return the number of its options."""
    table, story, node = core.table, core.story, core.nodes[0]
    position, beliefs = node.position, node.beliefs
    begin_story(table, story, position)
    meet_strangers(beliefs)
    for index in range(story.length):
        option, node.turn.rated = option_told(table, story, position, index), 0
        if reads_moves and is_telling(table, position):
            read_move(table, position, beliefs, node.turn, core.model, option)
            judge(position, beliefs, node.turn, option)
        if play_told(table, story, position, index, option):
            begin_deal(beliefs)
    node.turn.rated = 0
    core.option_count = list_options(table, position.floor, position.hands[position.seat], 0)
    return core.option_count


@entry(CORE)
def rate_moves(core: Record) -> None:
    rate_options(core, core.nodes[0], 0, core.option_count)


@entry(CORE)
def foresee_match(core: Record, index: int) -> None:
    table, node, network = core.table, core.nodes[0], core.model.forecast
    begin_forecast(table, node.position, node.beliefs, core.guesses, network)
    forecast(table, node.position, core.guesses, network, table.options[index], core.outlook)
    for side in range(table.sides):
        core.chances[side] = forecast_chance(table, node.position, core.outlook, side)


@entry(CORE)
def sample(core: Record, worlds: int) -> None:
    sample_worlds(core.table, core.nodes[0].position, core.nodes[0].beliefs, core.samples, core.dice, worlds)


@entry(CORE)
def search_move(core: Record, index: int, worlds: int) -> float:
    """The move's mean value. Its value in each world is left in the first particles. Call `rate_moves` first."""
    position, particles, impression = core.nodes[0].position, core.particles, core.values[index]
    for world in range(worlds):
        particles[world].world, particles[world].weight, particles[world].value = world, 1, impression
    # With our last card there is no follow-up to look ahead to.
    if core.plan.to_the_end or position.sizes[position.seat] > 1:
        zero = worlds - worlds
        step(core, zero, core.table.options[index], worlds)
        explore(core, zero + 1, zero, worlds, worlds, core.option_count, core.plan.depth)
    return blend(particles, 0, worlds, impression, search_weight(core, worlds))


@entry(CORE)
def solve_last_deal(core: Record, index: int, to_beat: float) -> float:
    table = core.table
    return solve_move(table, core.nodes[0].position, core.outlook, table.options[index], to_beat, core.option_count)


@recursive
def _against(core: Record, level: int, first: int, end: int, free: int) -> float:
    """The best value of these options, if the other seat plays as `core.player` would."""
    table, position, after, best = core.table, core.nodes[level].position, core.nodes[level + 1].position, -inf
    for index in range(first, end):
        copy(after, position)
        play(table, after, table.options[index])
        if after.to_play:
            after.hands[after.seat] = after.unplayed - after.hands[position.seat]
            replies = list_options(table, after.floor, after.hands[after.seat], free)
            reply = choose_as(table, after, core.player, core.play_outs, core.dice, free, replies)
            play(table, after, table.options[reply])
        if after.to_play:
            last = list_options(table, after.floor, after.hands[after.seat], free)
            best = max(best, _against(core, level + 1, free, last, last))
        else:
            best = max(best, final_value(table, after, core.outlook, position.seat))
    return best


@entry(CORE)
def finish_against(core: Record, index: int, temperament: int) -> float:
    """The value of a move in a duel's last deal, against a player who does not solve it."""
    make_typical(core.table, core.player, temperament)
    return _against(core, index - index, index, index + 1, core.option_count)


@entry(CORE)
def imagine_deals(core: Record, count: int, shuffles: bool) -> None:
    """Unless it shuffles, the orders of the unseen cards must be in `core.play_outs.pools`."""
    if shuffles:
        shuffle_pools(core.table, core.nodes[0].position, core.play_outs, core.dice, count)
    deal_pools(core.table, core.nodes[0].position, core.play_outs, count)


@entry(CORE)
def play_move_out(core: Record, index: int, count: int) -> float:
    return play_out(core.table, core.nodes[0].position, core.play_outs, core.table.options[index], count)
