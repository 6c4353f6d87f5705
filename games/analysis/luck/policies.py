"""Simple models of how people play. Each gives a seat's options their odds, from what that seat knows."""

from collections.abc import Callable
from functools import cache
from math import exp, inf
from typing import NamedTuple

from games.bots.beliefs import STRANGER, Beliefs
from games.bots.endgame import Endgame
from games.bots.floors import KINDS, SWEEPERS, Option
from games.bots.model import Forecast, model_for
from games.bots.outlook import forecast_lead
from games.bots.playouts import play_out
from games.bots.position import Position
from games.bots.simple import careful_values
from games.bots.units import points_unit

# A last deal with more cards in a hand is too slow to solve many times.
LARGEST_SOLVED_HAND = 4

Values = Callable[[Position, list[Option]], list[float]]


class Policy(NamedTuple):
    values: Values
    # The gap in value, in `classic` points, that makes one move e times as likely as another.
    temperature: float
    # The share of moves that are made at random.
    whim: float
    # How common such players are taken to be.
    prior: float

    def odds(self, position: Position, options: list[Option]) -> list[float]:
        values = self.values(position, options)
        best, temperature = max(values), self.temperature * points_unit(position.rules.preset) / 10
        weights = [exp((value - best) / temperature) for value in values]
        scale = (1 - self.whim) / sum(weights)
        return [weight * scale + self.whim / len(options) for weight in weights]


def forecasts(position: Position, options: list[Option]) -> list[Forecast]:
    """With no guesses about the other hands, which would cost more than they add here."""
    model, players = model_for(position.rules), position.rules.players
    return model.forecasts(position, Beliefs(model.habits, *_no_clues(players)), options)


@cache
def _no_clues(players: int) -> tuple[list[list[float]], list[list[float]]]:
    return [list(STRANGER)] * players, [[1.0] * len(KINDS)] * players


def _gains(position: Position, options: list[Option]) -> list[float]:
    return [option.worth for option in options]


def _gains_lowest_first(position: Position, options: list[Option]) -> list[float]:
    """A hand is shown in order, and many players take the first of equal cards."""
    step = points_unit(position.rules.preset) / 200
    return [option.worth - step * index for index, option in enumerate(options)]


def _any_capture(position: Position, options: list[Option]) -> list[float]:
    point = points_unit(position.rules.preset) / 10
    return [0.8 * point + 0.15 * each.worth if each.cards else -4 * point * (each.kind in SWEEPERS) for each in options]


def _greedy_finish(position: Position, options: list[Option]) -> list[float]:
    """Careful, and in a duel's last deal plays each move out against a greedy opponent."""
    if not position.is_open:
        return [
            value + option.worth / 2 for value, option in zip(careful_values(position, options), options, strict=True)
        ]
    hands = [position.hand, position.hand]
    hands[1 - position.seat] = tuple(position.unseen_kinds())
    # The hands are known, so this player does not waver.
    return [20 * play_out(position, option, hands, ()) for option in options]


def _planned(position: Position, options: list[Option]) -> list[float]:
    if not position.is_open or len(position.hand) > LARGEST_SOLVED_HAND:
        return [forecast_lead(position, forecast) for forecast in forecasts(position, options)]
    endgame, values = Endgame(position), [-inf]
    for option in options:
        # A move that is far behind needs no exact value.
        values.append(endgame.value(option, max(values) - 3))
    return values[1:]


POLICIES = (
    Policy(_any_capture, temperature=0.7, whim=0.05, prior=0.15),
    Policy(_gains, temperature=0.4, whim=0.02, prior=0.15),
    Policy(_gains_lowest_first, temperature=0.02, whim=0.02, prior=0.15),
    Policy(careful_values, temperature=0.15, whim=0.02, prior=0.2),
    Policy(_greedy_finish, temperature=1.5, whim=0.02, prior=0.15),
    Policy(_planned, temperature=0.4, whim=0.02, prior=0.2),
)
