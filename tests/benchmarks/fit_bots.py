"""Fit the expert's weights by self-play. Needs NumPy; docs/bots.md has the recipe for the shipped sets.

    python -m tests.benchmarks.fit_bots duel weights.json --rounds 20000 [--start older.json]

The network learns what the rest of a round brings after each move, by TD(λ), while it plays against itself
and against simpler opponents. The tables of habits are fitted to the same games by maximum likelihood.
"""

import argparse
import json
from dataclasses import dataclass
from itertools import pairwise
from math import exp
from pathlib import Path
from random import Random

import numpy as np

from games.bots import playouts
from games.bots.arena import play_match
from games.bots.beliefs import COUNTER, GRABBER, PLANNER, TEMPERAMENTS, Beliefs, Choice, Habits, clue
from games.bots.endgame import Endgame
from games.bots.features import INPUTS, PRESET_NAMES, Features, points_unit
from games.bots.floors import STYLES
from games.bots.network import WEIGHT_BITS
from games.bots.position import Position
from games.engine.presets import PRESETS
from games.engine.rules import Rules

from .baselines import counter, greedy

WIDTHS = (INPUTS, 128, 32, 4)
LAMBDA = 0.4
EXPLORATION = 0.04
ROUNDS_A_STEP = 16
# In this share of rounds, the simpler opponents make this share of their moves at random.
SLOPPINESS = 0.15
OPPONENTS = {"network": 42, "greedy": 25, "counter": 23, "play-outs": 10}
TEMPERAMENT_OF = {"network": PLANNER, "greedy": GRABBER, "counter": COUNTER, "play-outs": PLANNER}


class Learner:
    """The network in floating point, with Adam. Each layer's last row is its biases."""

    def __init__(self, stored, seed):
        rng = np.random.default_rng(seed)
        if stored:
            self.layers = [np.array(rows) / 2**WEIGHT_BITS for rows in stored["layers"]]
        else:
            self.layers = [rng.uniform(-0.17, 0.17, (into + 1, out)) for into, out in pairwise(WIDTHS)]
        self.momentum, self.scale = ([np.zeros_like(layer) for layer in self.layers] for _ in range(2))
        self.steps = 0

    def signals(self, inputs):
        """Each layer's input, then the outputs: lead, mean points, and both chances of most cards."""
        signals = [inputs]
        for layer in self.layers:
            sums = signals[-1] @ layer[:-1] + layer[-1]
            signals.append(sums if layer is self.layers[-1] else np.maximum(sums, 0))
        signals[-1][:, 2:] = 1 / (1 + np.exp(-signals[-1][:, 2:]))
        return signals

    def learn(self, inputs, targets, importance, rate):
        *signals, outputs = self.signals(inputs)
        errors = (outputs - targets) * importance
        self.steps += 1
        step = rate * min(1, self.steps / 200) * (1 - 0.999**self.steps) ** 0.5
        for index, layer in reversed(list(enumerate(self.layers))):
            gradient = np.vstack([signals[index].T @ errors, errors.sum(axis=0)])
            errors = errors @ layer[:-1].T * (signals[index] > 0)
            self.momentum[index] += 0.1 * (gradient - self.momentum[index])
            self.scale[index] += 0.001 * (gradient**2 - self.scale[index])
            layer -= step * self.momentum[index] / (np.sqrt(self.scale[index]) + 0.001) + 0.01 * rate * layer


@dataclass
class Decision:
    inputs: np.ndarray
    # The side's standing once the move was made, and the round's end as its best move would forecast it.
    standing: np.ndarray
    best_forecast: np.ndarray
    explored: bool


def standing(rules, points, side):
    """A side's points in the terms of the network's outputs."""
    ours, theirs = points[side], (sum(points) - points[side]) / (rules.sides - 1)
    return np.array([ours - theirs, (ours + theirs) / 2, 0, 0]) / points_unit(rules.preset)


class TrainingRound:
    def __init__(self, rules, learner, habits, rng):
        self.rules, self.learner, self.habits, self.rng = rules, learner, habits, rng
        self.players = rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=rules.sides)
        self.players[rng.randrange(rules.sides)] = "network"
        self.sloppy = rng.random() < SLOPPINESS
        self.decisions = [[] for _ in range(rules.players)]

    def play(self, habit_rate):
        """Yield the inputs and the target of each move that the network made."""
        rules = self.rules
        games = list(play_match(rules, [self.move] * rules.players, self.rng.getrandbits(64)))
        for before, after in pairwise(games):
            if before.round.stock and len(before.round.hands[before.turn]) > 1 and self.rng.random() < 0.5:
                self.fit_habits(before, after, habit_rate)

        points, cards = list(games[-1].points), games[-1].cards
        most = cards.index(max(cards)) if cards.count(max(cards)) == 1 else None
        if most is not None:
            points[most] -= rules.preset.most_cards
        for seat, decisions in enumerate(self.decisions):
            side = rules.side_of(seat)
            ending = standing(rules, points, side) + np.array([0, 0, most == side, most not in (side, None)])
            for decision in reversed(decisions):
                yield decision.inputs, ending - decision.standing
                kept = 0 if decision.explored else LAMBDA
                ending = kept * ending + (1 - kept) * decision.best_forecast

    def move(self, view, seed):
        position = Position.of(view)
        moves, player = position.moves(view), self.players[position.side]
        if position.is_open:
            return moves[max(moves, key=Endgame(position).value)]
        if player == "network":
            return moves[self.decide(view, position, list(moves))]
        if self.sloppy and self.rng.random() < SLOPPINESS:
            return self.rng.choice(view.legal_moves())
        if player == "play-outs":
            return moves[playouts.hard(position, self.rng, samples=16)]
        return greedy(view) if player == "greedy" else counter(view)

    def decide(self, view, position, options):
        rules = self.rules
        features = Features(position, Beliefs.of(view, position.floors, self.habits))
        inputs, shared = np.zeros((len(options), INPUTS)), features.shared()
        for row, option in zip(inputs, options, strict=True):
            for index, value in shared + features.after(option):
                row[index] += value
        standings = np.array(
            [standing(rules, position.after(view.seat, option).points, position.side) for option in options]
        )
        endings = standings + self.learner.signals(inputs)[-1]
        worth = [points_unit(rules.preset), 0, view.stake, -view.stake / (rules.sides - 1)]
        best = int(np.argmax(endings @ worth))
        chosen = self.rng.randrange(len(options)) if self.rng.random() < EXPLORATION else best
        self.decisions[view.seat].append(
            Decision(inputs[chosen], standings[chosen], endings[best], explored=chosen != best)
        )
        return options[chosen]

    def fit_habits(self, before, after, rate):
        """One gradient step: what was chosen or held goes up, and what was expected goes down."""
        seat = before.turn
        mover = Position.of(before.observe(seat))
        played = mover.floors.option(mover.floor, *after.last_move)

        appeal = self.habits.appeal[TEMPERAMENT_OF[self.players[mover.side]]]
        styles = Choice(seat, before.round.deal, mover.floor, played, mover.hand).styles()
        odds = [exp(appeal[style]) for style in styles]
        appeal[played.style] += rate
        for style, each in zip(styles, odds, strict=True):
            appeal[style] -= rate * each / sum(odds)

        watcher = after.observe(after.turn)
        beliefs = Beliefs.of(watcher, mover.floors, self.habits)
        shares, size = beliefs.next_hand(Position.of(watcher), seat)
        held = mover.after(seat, played).hand
        for tells, chance in zip(self.habits.tells, beliefs.temperaments[seat], strict=True):
            for kind in mover.floors.kinds:
                surprise = held.count(kind) - size * shares[kind]
                tells[played.style][clue(mover.floor, played, kind)] += 2 * rate * chance * surprise


def any_table(rng):
    preset = PRESETS[rng.choice(PRESET_NAMES)]
    players, teams = rng.choices([(2, False), (3, False), (4, False), (4, True)], [3, 2, 2, 3])[0]
    if players not in preset.seatings:
        players, teams = 4, True
    jokers = rng.choice((0, 0, 2, 3)) if preset.house else 0
    return Rules.of(preset.name, players, teams, jokers, target=0)


def fit(tables, rounds, rate, stored, seed):
    rng, learner = Random(seed), Learner(stored, seed)
    habits = Habits(
        stored["appeal"] if stored else [[0.0] * STYLES for _ in TEMPERAMENTS],
        stored["tells"] if stored else [[[0.0] * (STYLES + 1) for _ in range(STYLES)] for _ in TEMPERAMENTS],
    )
    batch = []
    for number in range(rounds):
        left = 1 - number / rounds
        rules = Rules.of(target=0) if tables == "duel" else any_table(rng)
        importance = (1, 0.1, rules.preset.most_cards / 10, rules.preset.most_cards / 10)
        played = TrainingRound(rules, learner, habits, rng).play(habit_rate=0.002 + 0.02 * left**2)
        batch += [(inputs, target, importance) for inputs, target in played]
        if (number + 1) % ROUNDS_A_STEP == 0:
            learner.learn(*map(np.array, zip(*batch, strict=True)), rate * (left + 0.01))
            batch = []
    return {
        "layers": [np.rint(layer * 2**WEIGHT_BITS).astype(int).tolist() for layer in learner.layers],
        "appeal": np.round(habits.appeal, 2).tolist(),
        "tells": np.round(habits.tells, 2).tolist(),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", choices=("duel", "general"))
    parser.add_argument("output", type=Path)
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--start", type=Path, help="weights to go on from, instead of random ones")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    stored = json.loads(given.start.read_text()) if given.start else None
    weights = fit(given.tables, given.rounds, given.rate, stored, given.seed)
    given.output.write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
