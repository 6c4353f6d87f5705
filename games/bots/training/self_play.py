"""One round of self-play, which produces training examples for the network and updates the habits."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import exp
from random import Random

import numpy as np

from games.bots import playouts
from games.bots.arena import play_match
from games.bots.beliefs import COUNTER, GRABBER, PLANNER, Beliefs, Choice, Habits, clue
from games.bots.endgame import Endgame
from games.bots.features import INPUTS, Features, points_unit
from games.bots.floors import Option
from games.bots.position import Position
from games.engine.basra import Basra
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.rules import Rules

from .learner import Array, Learner
from .opponents import counter, greedy

LAMBDA = 0.4
EXPLORATION = 0.04
# In this share of rounds, the simpler opponents make this share of their moves at random.
SLOPPINESS = 0.15
# How often each opponent is drawn, in percent.
OPPONENTS = {"network": 42, "greedy": 25, "counter": 23, "play-outs": 10}
TEMPERAMENT_OF = {"network": PLANNER, "greedy": GRABBER, "counter": COUNTER, "play-outs": PLANNER}


@dataclass
class Decision:
    inputs: Array
    # The side's score just after the move.
    standing: Array
    # The score at the end of the round, as forecast for the best move.
    best_forecast: Array
    explored: bool


def standing(rules: Rules, points: list[int], side: int) -> Array:
    """A side's score, in the order and units of the network's outputs."""
    ours, theirs = points[side], (sum(points) - points[side]) / (rules.sides - 1)
    score: Array = np.array([ours - theirs, (ours + theirs) / 2, 0, 0])
    return score / points_unit(rules.preset)


class TrainingRound:
    def __init__(self, rules: Rules, learner: Learner, habits: Habits, rng: Random) -> None:
        self.rules, self.learner, self.habits, self.rng = rules, learner, habits, rng
        self.players = rng.choices(list(OPPONENTS), list(OPPONENTS.values()), k=rules.sides)
        self.players[rng.randrange(rules.sides)] = "network"
        self.sloppy = rng.random() < SLOPPINESS
        self.decisions: list[list[Decision]] = [[] for _ in range(rules.players)]

    def play(self, habit_rate: float) -> Iterator[tuple[Array, Array]]:
        """Yield the inputs and the target of each move that the network made."""
        rules = self.rules
        games = list(play_match(rules, [self.move] * rules.players, self.rng.getrandbits(64)))
        for before, after in pairwise(games):
            assert before.turn is not None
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

    def move(self, view: Observation, seed: int) -> Move:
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

    def decide(self, view: Observation, position: Position, options: list[Option]) -> Option:
        """Pick the network's best move, or sometimes a random one, and record the decision."""
        rules = self.rules
        features = Features(position, Beliefs.of(view, position.floors, self.habits))
        inputs, shared = np.zeros((len(options), INPUTS)), features.shared()
        for row, option in zip(inputs, options, strict=True):
            for index, value in shared + features.after(option):
                row[index] += value
        standings = np.array(
            [standing(rules, position.after(position.seat, option).points, position.side) for option in options]
        )
        endings = standings + self.learner.activations(inputs)[-1]
        worth = [points_unit(rules.preset), 0, view.stake, -view.stake / (rules.sides - 1)]
        best = int(np.argmax(endings @ worth))
        chosen = self.rng.randrange(len(options)) if self.rng.random() < EXPLORATION else best
        self.decisions[position.seat].append(
            Decision(inputs[chosen], standings[chosen], endings[best], explored=chosen != best)
        )
        return options[chosen]

    def fit_habits(self, before: Basra, after: Basra, rate: float) -> None:
        """Take one gradient step towards the move that was really chosen and the cards that were really held."""
        seat = before.turn
        assert seat is not None and after.last_move is not None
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
