"""The expert level. It rates moves with the network, searches the best ones, and solves a duel's last deal."""

from functools import partial
from random import Random
from statistics import fmean

from games.engine.observation import Observation

from .beliefs import Beliefs
from .endgame import Endgame
from .floors import Option
from .model import Forecast, model_for
from .outlook import duel_chance, forecast_chance, forecast_lead
from .position import Position
from .search import Search
from .units import points_unit

DUEL_SAMPLES, TABLE_SAMPLES = 100, 26
# Winning the match is worth this much, in the network's units. Points still count, so that a match that is
# as good as won or lost is played out properly.
MATCH_WORTH = 15
# Moves that the network rates this far below the best, in the same units, are not searched.
CLOSE = 0.8
# Unless the search puts the best move this far ahead, the best two get twice as many samples again.
CLEAR = 0.2


def expert(view: Observation, position: Position, rng: Random, effort: float) -> Option:
    model = model_for(view.rules)
    beliefs = Beliefs.of(view, position.floors, model.habits)
    if position.is_open:
        endgame = Endgame(position, partial(_payoff, position))
        return endgame.best(position.options(), beliefs.temperaments[1 - position.seat])

    # A hand of six has more moves, and more follow-ups to each, than the usual four.
    effort *= (4 / view.rules.preset.hand_size) ** 2
    search = Search(model, position, beliefs, _utility)
    cutoff = max(search.impressions.values()) - CLOSE * effort
    close = [option for option, impression in search.impressions.items() if impression >= cutoff]
    if len(close) == 1:
        return close[0]
    samples = max(1, round(effort * (DUEL_SAMPLES if view.rules.players == 2 else TABLE_SAMPLES)))
    worlds = search.sample(rng, samples)
    values = {option: fmean(search.outcomes(option, worlds)) for option in close}
    best, second, *_ = sorted(close, key=values.__getitem__, reverse=True)
    if values[best] - values[second] > CLEAR:
        return best
    worlds += search.sample(rng, 2 * samples)
    return max(best, second, key=lambda option: sum(search.outcomes(option, worlds)))


def _utility(position: Position, forecast: Forecast) -> float:
    lead = forecast_lead(position, forecast) / points_unit(position.rules.preset)
    return lead + MATCH_WORTH * forecast_chance(position, forecast, position.side)


def _payoff(position: Position, ours: int, theirs: int, card_lead: int) -> float:
    """The value of a round's result. Winning or losing the match outweighs any number of points."""
    chance = duel_chance(position, ours, theirs, card_lead)
    ends_match = max(ours, theirs) >= position.rules.target
    return ours - theirs + (chance - 0.5) * (10_000 if ends_match else 0.5)
