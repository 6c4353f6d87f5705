"""Honest players. A kind is a function that draws one's way of playing."""

from functools import partial
from typing import NamedTuple

from games.bots.arena import Player
from games.bots.baselines import counter, greedy, sampler
from games.bots.levels import choose
from tests.level import players
from tests.level.players import at_random, hard, medium, planner, ranked, sometimes

from .cards import ROUGHLY, Sitter, lead_of

easy = partial(choose, "easy")


def anyone(rng):
    return rng.choice([*players.FITTED_ON * 2, *players.KEPT_OUT[:-1], beginner])(rng)


def beginner(rng):
    usual = rng.choice([easy, easy, greedy, partial(choose, "mishmish"), partial(choose, "zizi")])
    return sometimes(usual, at_random, rng.choice([0, 0, 0.1, 0.25]))


def host(rng):
    return rng.choice([medium, counter, hard, hard, sampler, sometimes(planner, medium, 0.3)])


def second_choice(view, seed):
    return ranked(view)[:2][-1][1]


STRONGEST = [
    hard,
    sampler,
    partial(choose, "fathy"),
    # Strong but fallible planners.
    sometimes(planner, medium, 0.2),
    sometimes(planner, second_choice, 0.1),
    sometimes(planner, hard, 0.4),
]


class Person(NamedTuple):
    name: str
    play: Player
    # They resign when this far behind.
    despairs_at: float = 1000
    effort: float = ROUGHLY

    def sits(self, rng):
        """Now and then they are called away, and one day in ten they are not themselves."""
        called_away = rng.randrange(150) if rng.random() < 0.02 else 10_000
        play = sometimes(self.play, easy, 0.25) if self.effort < 1 and rng.random() < 0.1 else self.play

        def resigns(view):
            return view.ply >= called_away or -lead_of(view) >= self.despairs_at

        return Sitter(self.name, play, resigns, self.effort)


def temper(rng):
    """One in twenty gives up after a single basra, and one in five when far behind."""
    return rng.choices([rng.uniform(10, 25), rng.uniform(40, 70), 1000], [5, 20, 75])[0]
