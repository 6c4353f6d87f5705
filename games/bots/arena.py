"""Compares two bots on mirrored decks: every match is replayed with the same cards and the seats exchanged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from games.engine.basra import Basra
from games.engine.cards import Cards
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.rules import Rules

# A player takes its seat's observation and a seed, and returns a move.
Player = Callable[[Observation, int], Move]

Z_95 = 1.96


class Estimate(NamedTuple):
    """A mean with its standard error and 95% interval."""

    mean: float
    error: float
    low: float
    high: float


@dataclass
class Timed:
    """A player whose moves and processor time are counted."""

    player: Player
    moves: int = 0
    seconds: float = 0.0

    def __call__(self, view: Observation, seed: int) -> Move:
        started = process_time()
        move = self.player(view, seed)
        self.seconds += process_time() - started
        self.moves += 1
        return move

    @property
    def milliseconds_a_move(self) -> float:
        return 1000 * self.seconds / max(1, self.moves)


@dataclass
class Mirror:
    """The first bot's results over one set of decks, played once from each side."""

    wins: float = 0.0
    lead: float = 0.0
    rounds: int = 0


@dataclass
class Arena:
    """The first bot plays one side, and the second all the others."""

    rules: Rules
    first: Timed
    second: Timed
    seed: int = 0
    mirrors: list[Mirror] = field(default_factory=list)

    def play_mirror(self) -> None:
        rules, mirror, number = self.rules, Mirror(), len(self.mirrors)
        for side in range(rules.sides):
            seats = [self.first if rules.side_of(seat) == side else self.second for seat in range(rules.players)]
            *_, game = play_match(rules, seats, self.seed * 1_000_003 + number)
            standings = game.standings()
            if standings[side] == max(standings):
                mirror.wins += 1 / standings.count(standings[side])
            mirror.lead += game.points[side] - fmean(game.points[:side] + game.points[side + 1 :])
            mirror.rounds += game.rounds_dealt
        self.mirrors.append(mirror)

    @property
    def matches(self) -> int:
        return len(self.mirrors) * self.rules.sides

    @property
    def rounds(self) -> int:
        return sum(mirror.rounds for mirror in self.mirrors)

    def win_rate(self) -> Estimate:
        """The win rate with its Wilson interval, using the effective sample size that the standard error implies."""
        rate, error = _ratio([mirror.wins for mirror in self.mirrors], [self.rules.sides] * len(self.mirrors))
        matches = rate * (1 - rate) / error**2 if error else len(self.mirrors)
        correction = Z_95**2 / matches
        centre = (rate + correction / 2) / (1 + correction)
        margin = sqrt(correction * rate * (1 - rate) + correction**2 / 4) / (1 + correction)
        return Estimate(rate, error, max(0, centre - margin), min(1, centre + margin))

    def lead_a_round(self) -> Estimate:
        lead, error = _ratio([each.lead for each in self.mirrors], [each.rounds for each in self.mirrors])
        margin = _t_critical(len(self.mirrors) - 1) * error
        return Estimate(lead, error, lead - margin, lead + margin)


def _ratio(amounts: Sequence[float], counts: Sequence[int]) -> tuple[float, float]:
    """The overall ratio and its standard error. Each sample is a mirror, since its matches are not independent."""
    ratio = sum(amounts) / sum(counts)
    squared_error = sum((amount - ratio * count) ** 2 for amount, count in zip(amounts, counts, strict=True))
    return ratio, sqrt(squared_error * len(counts) / (len(counts) - 1)) / sum(counts)


def _t_critical(degrees: int) -> float:
    """The approximate critical value of Student's t for a 95% interval."""
    return {1: 12.71, 2: 4.30, 3: 3.18}.get(degrees, Z_95 + 2.37 / degrees + 3.5 / degrees**2)


def play_match(rules: Rules, seats: Sequence[Player], seed: int) -> Iterator[Basra]:
    """Yield the state of the match after 0, 1, 2… moves. The decks depend only on the seed."""
    rng = Random(f"decks|{seed}")

    def shuffled() -> Cards:
        deck = rules.fresh_deck()
        return tuple(rng.sample(deck, len(deck)))

    game = Basra.start(rules, shuffled())
    yield game
    while (seat := game.turn) is not None:
        game = game.play(seats[seat](game.observe(seat), seed))
        if game.awaits_deal:
            game = game.deal(shuffled())
        yield game
