"""The fitted weights, and the forecast that they make of the rest of a round."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import tanh
from typing import NamedTuple

from games.engine.rules import Rules

from .beliefs import Beliefs
from .features import Features
from .floors import Option
from .habits import Habits
from .network import Network, StoredLayers
from .position import Position
from .units import points_unit


class Forecast(NamedTuple):
    """How the round is expected to end after a move, the move's own points included."""

    # Points still to come apart from most cards: our side's, and the mean of the other sides'.
    ours: float
    theirs: float
    # The chances that most cards goes to us, and to any other side.
    most_ours: float
    most_theirs: float


class Model(NamedTuple):
    network: Network
    habits: Habits

    @classmethod
    def of(cls, stored: Mapping[str, StoredLayers]) -> "Model":
        return cls(Network(stored["layers"]), Habits(Network(stored["appeal"]), Network(stored["tells"])))

    def forecasts(self, position: Position, beliefs: Beliefs, options: list[Option]) -> list[Forecast]:
        features = Features(position, beliefs)
        begun, unit = self.network.begin(features.shared()), points_unit(position.rules.preset)
        forecasts = []
        for option in options:
            lead, mean, most_ours, most_theirs = self.network.outputs(begun, features.after(option))
            forecasts.append(
                Forecast(
                    option.points + unit * (mean + lead / 2),
                    unit * (mean - lead / 2),
                    logistic(most_ours),
                    logistic(most_theirs),
                )
            )
        return forecasts


def logistic(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def model_for(rules: Rules) -> Model:
    """The default game has weights of its own; one set serves all the others."""
    is_default = rules.preset.name == "classic" and rules.players == 2 and not rules.jokers
    return load("duel" if is_default else "general")


@cache
def load(name: str) -> Model:
    return Model.of(json.loads((files(__package__) / "weights" / f"{name}.json").read_bytes()))
