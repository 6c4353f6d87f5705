"""Measures a level's error, in points a round, on kinds of player that were kept out of its fit.

python -m tests.level.accuracy [--preset P] [--teams] [--each N]
"""

import argparse
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.analysis.level.estimate import ELO_A_POINT, MIDDLE, level_of
from games.engine.rules import Rules

from .players import KEPT_OUT
from .trials import trial

DECKS, GRADED, SAMPLES = 250, 60, 40
# Past any number that tuning has seen.
FIRST_PLAYER = 1000


def report(rounds, trials, rng):
    misses, covered = [], []
    for each, _ in product(trials, range(SAMPLES)):
        found = level_of(rng.sample(each.rounds, rounds))
        misses.append((found.level - MIDDLE) / ELO_A_POINT - each.strength)
        # The true strength is itself measured, with an error that is not the level's.
        covered.append(abs(misses[-1]) / sqrt((found.error / ELO_A_POINT) ** 2 + each.noise))
    error = sqrt(fmean(miss**2 for miss in misses) - fmean(each.noise for each in trials))
    one, two = (fmean(each <= errors for each in covered) for errors in (1, 2))
    print(f"{rounds} rounds: error {error:.1f}, bias {fmean(misses):+.1f}; within 1 error {one:.0%}, 2 {two:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.level.accuracy", description=__doc__)
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--teams", action="store_true")
    parser.add_argument("--each", type=int, default=3, help="players of each kind")
    options = parser.parse_args()
    rules = Rules.of(options.preset, 4 if options.teams else 2, options.teams, target=0)
    players = product(KEPT_OUT, range(FIRST_PLAYER, FIRST_PLAYER + options.each))
    trials = [trial(kind, number, rules, DECKS, GRADED) for kind, number in players]
    strengths = [each.strength for each in trials]
    print(f"{len(trials)} players: strength {fmean(strengths):+.1f}, standard deviation {stdev(strengths):.1f}")
    for rounds in (10, 30):
        report(rounds, trials, Random(0))
