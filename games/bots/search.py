"""The search used by the expert and the review: our move, the likely replies, then our best follow-up.

Hands are sampled from the beliefs, and every move is evaluated on the same samples. Our follow-up depends
only on the replies that we would have seen, so the search never relies on knowing the sampled hands.
"""

from collections.abc import Callable
from math import exp
from random import Random
from typing import NamedTuple

from .beliefs import TEMPERAMENTS, Beliefs
from .floors import Option
from .model import Forecast, Model
from .position import Hand, Position

# What a forecast from a position is worth to the seat that is searching.
Utility = Callable[[Position, Forecast], float]

# The weight kept by the network's direct forecast, which captures things that the model of replies misses.
FIRST_IMPRESSION = 0.3


class Opponent(NamedTuple):
    """One sampled seat, which may be a partner: its cards, how it plays, and a random number to pick its move."""

    hand: Hand
    temperament: int
    roll: float


World = list[Opponent]


class _Node:
    """A position reached by our move and some of the replies to it."""

    __slots__ = ("beliefs", "children", "position", "value")

    def __init__(self, position: Position, beliefs: Beliefs) -> None:
        self.position, self.beliefs = position, beliefs
        self.children: dict[int, _Node] = {}
        self.value: float | None = None

    def after(self, seat: int, kind: int) -> "_Node":
        if kind not in self.children:
            floor = self.position.floor
            reply = floor[kind][0]
            self.children[kind] = _Node(self.position.after(seat, reply), self.beliefs.after(seat, floor, reply))
        return self.children[kind]


class Search:
    def __init__(self, model: Model, position: Position, beliefs: Beliefs, utility: Utility) -> None:
        self.model, self.position, self.beliefs, self.utility = model, position, beliefs, utility
        options = position.options()
        self.impressions = dict(zip(options, self._values(position, beliefs, options), strict=True))
        self._seats = position.others
        self._appeal = [[exp(log_odds) for log_odds in appeal] for appeal in model.habits.appeal]

    def sample(self, rng: Random, samples: int) -> list[World]:
        temperaments = [rng.choices(TEMPERAMENTS, self.beliefs.temperaments[seat], k=samples) for seat in self._seats]
        return [
            [Opponent(hand, temperaments[step][index], rng.random()) for step, hand in enumerate(hands)]
            for index, hands in enumerate(self.beliefs.sample_hands(self.position, rng, samples))
        ]

    def outcomes(self, option: Option, worlds: list[World]) -> list[float]:
        """The move's value in each world. With our last card there is no follow-up to look ahead to."""
        impression = self.impressions[option]
        if len(self.position.hand) == 1:
            return [impression] * len(worlds)
        root = _Node(self.position.after(self.position.seat, option), self.beliefs)
        # The search gets less weight when it is noisy: with few samples, or with several replies in a row.
        weight = (1 - FIRST_IMPRESSION) * len(worlds) / (len(worlds) + 5 * len(self._seats) ** 2)
        follow = self._average_over_replies if len(self._seats) == 1 else self._sample_replies
        return [impression + weight * (follow(root, world) - impression) for world in worlds]

    def _average_over_replies(self, node: _Node, world: World) -> float:
        seat, opponent = self._seats[0], world[0]
        odds = self._odds(node, opponent)
        values = [self._follow_up(node.after(seat, kind)) for kind in opponent.hand]
        return sum([each * value for each, value in zip(odds, values, strict=True)]) / sum(odds)

    def _sample_replies(self, node: _Node, world: World) -> float:
        for seat, opponent in zip(self._seats, world, strict=True):
            odds = self._odds(node, opponent)
            index, rest = 0, opponent.roll * sum(odds)
            while index < len(odds) - 1 and (rest := rest - odds[index]) > 0:
                index += 1
            node = node.after(seat, opponent.hand[index])
        return self._follow_up(node)

    def _odds(self, node: _Node, opponent: Opponent) -> list[float]:
        appeal, floor = self._appeal[opponent.temperament], node.position.floor
        return [appeal[floor[kind][0].style] for kind in opponent.hand]

    def _follow_up(self, node: _Node) -> float:
        if node.value is None:
            node.value = max(self._values(node.position, node.beliefs, node.position.options()))
        return node.value

    def _values(self, position: Position, beliefs: Beliefs, options: list[Option]) -> list[float]:
        return [self.utility(position, each) for each in self.model.forecasts(position, beliefs, options)]
