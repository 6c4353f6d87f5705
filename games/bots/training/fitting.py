"""The training loop: play rounds, learn from them in batches, and return the weights."""

from random import Random
from typing import Literal, TypedDict

import numpy as np

from games.bots.beliefs import TEMPERAMENTS, Habits
from games.bots.features import PRESET_NAMES
from games.bots.floors import STYLES
from games.engine.presets import PRESETS
from games.engine.rules import Rules

from .learner import Array, Learner, StoredLayers
from .self_play import TrainingRound

ROUNDS_PER_BATCH = 16


class Weights(TypedDict):
    """The contents of a file in `games/bots/weights/`."""

    layers: StoredLayers
    appeal: list[list[float]]
    tells: list[list[list[float]]]


def fit(tables: Literal["duel", "general"], rounds: int, rate: float, start: Weights | None, seed: int) -> Weights:
    """Train from `start`, or from random weights. The learning rates fall towards the end of the run."""
    rng, learner = Random(seed), Learner(start["layers"] if start else None, seed)
    habits = Habits(
        start["appeal"] if start else [[0.0] * STYLES for _ in TEMPERAMENTS],
        start["tells"] if start else [[[0.0] * (STYLES + 1) for _ in range(STYLES)] for _ in TEMPERAMENTS],
    )
    batch: list[tuple[Array, Array, Array]] = []
    for number in range(rounds):
        remaining = 1 - number / rounds
        rules = Rules.of(target=0) if tables == "duel" else _random_rules(rng)
        importance = np.array([1, 0.1, rules.preset.most_cards / 10, rules.preset.most_cards / 10])
        examples = TrainingRound(rules, learner, habits, rng).play(habit_rate=0.002 + 0.02 * remaining**2)
        batch += [(inputs, target, importance) for inputs, target in examples]
        if (number + 1) % ROUNDS_PER_BATCH == 0:
            inputs, targets, importances = (np.array(column) for column in zip(*batch, strict=True))
            learner.learn(inputs, targets, importances, rate * (remaining + 0.01))
            batch = []
    return {
        "layers": learner.stored_layers(),
        "appeal": np.round(np.array(habits.appeal), 2).tolist(),
        "tells": np.round(np.array(habits.tells), 2).tolist(),
    }


def _random_rules(rng: Random) -> Rules:
    preset = PRESETS[rng.choice(PRESET_NAMES)]
    players, teams = rng.choices([(2, False), (3, False), (4, False), (4, True)], [3, 2, 2, 3])[0]
    if players not in preset.seatings:
        players, teams = 4, True
    jokers = rng.choice((0, 0, 2, 3)) if preset.house else 0
    return Rules.of(preset.name, players, teams, jokers, target=0)
