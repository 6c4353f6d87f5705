"""The search used by the expert and the review: our move, the likely replies, then our best follow-up.

Hands are sampled from the beliefs, and every move is evaluated on the same samples. Our follow-up depends
only on the replies that we would have seen, so the search never relies on knowing the sampled hands.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from .beliefs import Beliefs
from .floors import Option
from .habits import Scene, Turn
from .model import Forecast, Model
from .position import Hand, Position
from .sampling import even_picks, even_rolls

# What a forecast from a position is worth to the seat that is searching.
Utility = Callable[[Position, Forecast], float]

# The weight kept by the network's direct forecast, which captures things that the model of replies misses.
FIRST_IMPRESSION = 0.2
# A reply with less than this share of the odds of the likeliest one in its hand is left out.
UNLIKELY = 0.02


class Opponent(NamedTuple):
    """One sampled seat, which may be a partner: its cards, how it plays, and a random number to pick its move."""

    hand: Hand
    temperament: int
    roll: float


World = list[Opponent]


class _Node:
    """A position reached by our move and some of the replies to it."""

    __slots__ = ("_turn", "after_reply", "beliefs", "children", "position", "value")

    def __init__(self, position: Position, beliefs: Beliefs) -> None:
        self.position, self.beliefs = position, beliefs
        self.children: dict[int, _Node] = {}
        self.value: float | None = None
        # In a duel, the value of each kind's child.
        self.after_reply: dict[int, float] = {}
        self._turn: Turn | None = None

    def turn(self, seat: int) -> Turn:
        if self._turn is None:
            self._turn = Turn(self.beliefs.habits, Scene.of(self.position, seat), self.position.floor)
        return self._turn

    def after(self, seat: int, kind: int) -> "_Node":
        if kind not in self.children:
            position, beliefs, reply = self.position, self.beliefs, self.position.floor[kind][0]
            # Reading a reply is slow, so it is done only for the seat that will answer our follow-up.
            if seat == (position.seat + 1) % position.rules.players:
                beliefs = beliefs.after_turn(seat, self.turn(seat), reply)
            self.children[kind] = _Node(position.after(seat, reply), beliefs)
        return self.children[kind]


class Search:
    def __init__(self, model: Model, position: Position, beliefs: Beliefs, utility: Utility) -> None:
        self.model, self.position, self.beliefs, self.utility = model, position, beliefs, utility
        options = position.options()
        self.impressions = dict(zip(options, self._values(position, beliefs, options), strict=True))
        self._seats = position.others
        self._roots: dict[Option, _Node] = {}

    def sample(self, rng: Random, samples: int) -> list[World]:
        temperaments = [even_picks(self.beliefs.temperaments[seat], rng, samples) for seat in self._seats]
        rolls = [even_rolls(rng, samples) for _ in self._seats]
        return [
            [Opponent(hand, temperaments[step][index], rolls[step][index]) for step, hand in enumerate(hands)]
            for index, hands in enumerate(self.beliefs.sample_hands(self.position, rng, samples))
        ]

    def outcomes(self, option: Option, worlds: list[World]) -> list[float]:
        """The move's value in each world. With our last card there is no follow-up to look ahead to."""
        impression = self.impressions[option]
        if len(self.position.hand) == 1:
            return [impression] * len(worlds)
        if option not in self._roots:
            self._roots[option] = _Node(self.position.after(self.position.seat, option), self.beliefs)
        root = self._roots[option]
        # The search gets less weight when it is noisy: with few samples, or with several replies in a row.
        weight = (1 - FIRST_IMPRESSION) * len(worlds) / (len(worlds) + 3 * len(self._seats) ** 2)
        follow = self._average_over_replies if len(self._seats) == 1 else self._sample_replies
        return [impression + weight * (follow(root, world) - impression) for world in worlds]

    def _average_over_replies(self, node: _Node, world: World) -> float:
        seat, (hand, temperament, _) = self._seats[0], world[0]
        odds = node.turn(seat).odds(hand, temperament)
        values, least, total, weights = node.after_reply, UNLIKELY * max(odds), 0.0, 0.0
        for kind, each in zip(hand, odds, strict=True):
            if each >= least:
                if kind not in values:
                    values[kind] = self._follow_up(node.after(seat, kind))
                total += each * values[kind]
                weights += each
        return total / weights

    def _sample_replies(self, node: _Node, world: World) -> float:
        for seat, (hand, temperament, roll) in zip(self._seats, world, strict=True):
            index = 0
            if len(hand) > 1:
                odds = node.turn(seat).odds(hand, temperament)
                rest = roll * sum(odds)
                while index < len(odds) - 1 and (rest := rest - odds[index]) > 0:
                    index += 1
            node = node.after(seat, hand[index])
        return self._follow_up(node)

    def _follow_up(self, node: _Node) -> float:
        if node.value is None:
            node.value = max(self._values(node.position, node.beliefs, node.position.options()))
        return node.value

    def _values(self, position: Position, beliefs: Beliefs, options: list[Option]) -> list[float]:
        return [self.utility(position, each) for each in self.model.forecasts(position, beliefs, options)]
