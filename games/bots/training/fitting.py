"""The training loop: play a batch of rounds, learn from it, and repeat."""

import json
from dataclasses import dataclass
from functools import cache, partial
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.core.compiling import Record, blank
from games.bots.core.model import WIDTHS, set_weights
from games.bots.core.tables import set_rules

from .curriculum import COURSES, draw_rules
from .examples import ROUNDS_PER_BATCH
from .learner import Array, Learner
from .self_play import SIMULATOR, play_rounds

# Rounds in a row under the same rules. It is a multiple of every number of sides, so each side gets its turn.
ROUNDS_PER_TABLE = 24
MOVES_PER_STEP, PICKS_PER_STEP = 256, 128
RATES = {"forecast": 0.001, "appeal": 0.003, "tells": 0.002}


@dataclass
class Fit:
    """Everything that a run needs to go on. The same arguments always give the same weights on one machine."""

    name: str
    rounds: int
    seed: int
    learners: dict[str, Learner]
    played: int = 0

    @classmethod
    def from_nothing(cls, name: str, rounds: int, seed: int) -> "Fit":
        rng = np.random.default_rng(seed)
        return cls(name, rounds, seed, {key: Learner(widths, rng) for key, widths in WIDTHS.items()})

    def take_over(self, weights: bytes) -> None:
        """Start from the networks in a weights file."""
        for key, layers in json.loads(weights).items():
            self.learners[key].take_stored_layers(layers)

    def advance(self) -> None:
        """Play and learn from one batch. Batches start small, while the network changes quickly."""
        rng, simulator = Random(f"{self.name}|{self.seed}|{self.played}"), self.simulator()
        batch = min(ROUNDS_PER_BATCH, 120 + self.played // 20) // ROUNDS_PER_TABLE
        for _ in range(batch):
            set_rules(simulator["core"]["table"], draw_rules(self.name, rng))
            play_rounds(simulator, ROUNDS_PER_TABLE, rng.getrandbits(31), -1)
        remaining = COURSES[self.name].pace * (1.005 - self.played / self.rounds)
        order = np.random.default_rng(rng.getrandbits(64))
        examples = simulator["examples"]
        _learn_forecasts(self.learners["forecast"], examples["forecast"], RATES["forecast"] * remaining, order)
        for key in ("appeal", "tells"):
            _learn_picks(self.learners[key], examples[key], RATES[key] * remaining)
        self.played = min(self.rounds, self.played + batch * ROUNDS_PER_TABLE)

    def lead_over(self, temperament: int, tables: int) -> float:
        """Points a round against a sparring partner, with no search, on decks that are the same every time."""
        rng, total = Random(0), 0.0
        for _ in range(tables):
            simulator = self.simulator()
            set_rules(table := simulator["core"]["table"], draw_rules(self.name, rng))
            lead = play_rounds(simulator, ROUNDS_PER_TABLE, rng.getrandbits(31), temperament)
            total += lead * 10 / int(table["unit"])
        return total / tables

    def weights(self) -> dict[str, list[list[list[int]]]]:
        """The contents of a file in `games/bots/weights/`."""
        return {key: learner.stored_layers() for key, learner in self.learners.items()}

    def simulator(self) -> Record:
        """The process's one simulator, with these weights and no examples."""
        simulator = _simulator()
        set_weights(simulator["core"]["model"], {key: learner.layers for key, learner in self.learners.items()})
        simulator["mixed_teams"], examples = COURSES[self.name].mixed_teams, simulator["examples"]
        for key in WIDTHS:
            examples[key]["count"] = 0
        examples["appeal"]["groups"] = examples["tells"]["groups"] = 0
        return simulator


@cache
def _simulator() -> Record:
    return blank(SIMULATOR)


def _learn_forecasts(learner: Learner, examples: Record, rate: float, rng: np.random.Generator) -> None:
    for rows in np.array_split(rng.permutation(examples["count"]), max(1, examples["count"] // MOVES_PER_STEP)):
        errors_of = partial(_forecast_errors, examples["targets"][rows], examples["stakes"][rows])
        learner.learn(examples["inputs"][rows], errors_of, rate)


def _forecast_errors(targets: Array, stakes: Array, outputs: Array) -> Array:
    """Squared error for the lead and the mean points, and log loss for the two chances of most cards."""
    outputs[:, 2:] = (1 + np.tanh(outputs[:, 2:] / 2)) / 2
    errors = outputs - targets
    errors[:, 1] *= 0.1
    # The chances are learnt a little even with nothing at stake, so that they stay sane.
    errors[:, 2:] *= stakes[:, None] + 0.01
    return errors


def _learn_picks(learner: Learner, picks: Record, rate: float) -> None:
    starts = np.append(picks["starts"][: picks["groups"]], picks["count"])
    for first, last in pairwise([*range(0, picks["groups"], PICKS_PER_STEP), picks["groups"]]):
        rows = slice(starts[first], starts[last])
        errors_of = partial(_pick_errors, picks, rows, starts[first : last + 1] - starts[first])
        learner.learn(picks["inputs"][rows], errors_of, rate)


def _pick_errors(picks: Record, rows: slice, bounds: NDArray[np.int64], outputs: Array) -> Array:
    """Log loss of a softmax over each group of rows."""
    starts, sizes, mix, picked = bounds[:-1], np.diff(bounds), picks["mix"][rows], picks["picked"][rows]
    log_odds = (outputs * mix).sum(axis=1) + picks["offset"][rows]
    odds = np.exp(np.maximum(-30, log_odds - np.maximum.reduceat(log_odds, starts).repeat(sizes)))
    expected = odds * (np.add.reduceat(picked, starts) / np.add.reduceat(odds, starts)).repeat(sizes)
    errors: Array = (expected - picked)[:, None] * mix
    return errors
