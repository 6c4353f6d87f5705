"""The two levels that search. The expert rates moves with the network, and searches the best ones."""

from math import inf
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from games.engine.moves import Move
from games.engine.observation import Observation

from .kinds import kinds_of
from .plans import Aim, Plan
from .readiness import think

if TYPE_CHECKING:
    from .thinking import Thought

HARD_DEALS = 40
# Winning the match is worth this many `classic` points. Points still count, so that a match that is as good as won or
# lost is played out properly.
MATCH_WORTH = 150
# In a solved ending, winning or losing the match outweighs any number of points.
SOLVED = Aim(1, 100_000)
# Less than any difference between two results.
_EPSILON = 1e-6


class Stage(NamedTuple):
    """A search of the moves that are still within `margin` of the best, in `classic` points."""

    margin: float
    worlds: int
    plan: Plan


DUEL = (Stage(4.5, 600, Plan()), Stage(1.8, 2400, Plan(1, 1.6)), Stage(0.6, 4000, Plan(2, 0.9)))
# With two cards left before a duel's last deal, each way that it may fall can be solved.
BEFORE_SOLVING = (Stage(4.5, 600, Plan()), Stage(2.5, 1500, Plan(to_the_end=True)))
TABLE = (Stage(4.5, 500, Plan()), Stage(1.2, 3000, Plan()))
LAST_DEAL = (Stage(6, 600, Plan()), Stage(2.2, 2400, Plan(1, 1.5, crowd=30, to_the_end=True)))


def usual_aim(view: Observation) -> Aim:
    return Aim(1, MATCH_WORTH * kinds_of(view.rules.preset).unit / 10)


def hard(view: Observation, rng: Random, effort: float) -> Move:
    thought = think(view, reads_moves=False)
    thought.imagine(rng, round(effort * HARD_DEALS))
    return thought.moves[max(thought.in_hand_order, key=thought.play_out)]


def expert(view: Observation, rng: Random, effort: float) -> Move:
    thought = think(view)
    if len(thought.moves) == 1:
        return thought.moves[0]
    if view.is_open:
        thought.aim_at(SOLVED)
        return thought.moves[best_finish(thought, rng)]

    thought.aim_at(usual_aim(view))
    values = dict(enumerate(thought.impressions()))
    # A hand of six has more moves, and more follow-ups to each, than the usual four.
    thrift = (4 / view.rules.preset.hand_size) ** 2
    point, effort = kinds_of(view.rules.preset).unit / 10 * thrift, effort * thrift
    for margin, worlds, plan in stages_for(view):
        close = [option for option, value in values.items() if value >= max(values.values()) - margin * point]
        if len(close) > 1:
            thought.sample(rng, round(worlds * effort))
            values = {option: thought.search(option, plan._replace(close=plan.close * point)) for option in close}
    return thought.moves[max(values, key=values.__getitem__)]


def stages_for(view: Observation) -> tuple[Stage, ...]:
    if view.rules.players > 2:
        return TABLE if view.stock_size else LAST_DEAL
    # A last deal of six cards each is too slow to solve so often.
    return BEFORE_SOLVING if view.stock_size <= 8 and len(view.hand) <= 2 else DUEL


def best_finish(thought: "Thought", rng: Random) -> int:
    """An optimal move in a duel's last deal. Among several, the one that gains most against the other's temperament."""
    values: dict[int, float] = {}
    for option in range(len(thought.moves)):
        values[option] = thought.solve(option, max(values.values(), default=-inf) - _EPSILON)
    perfect = [option for option, value in values.items() if value == max(values.values())]
    if len(perfect) == 1:
        return perfect[0]
    return max(perfect, key=lambda option: thought.finish_against(option, rng))
