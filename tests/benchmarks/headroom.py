"""Estimates what `expert` would gain from 30 times the samples, in points a round.

Wherever the two would play differently, both moves are valued by a fresh search of the longest kind. So the gain is by
the bot's own model, and far less noisy than one from matches.

python -m tests.benchmarks.headroom [--rounds N]
"""

import argparse
from functools import partial
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.arena import play_match
from games.bots.expert import stages_for
from games.bots.levels import choose
from games.bots.readiness import think
from games.engine.rules import Rules

EFFORT = 30
TABLES = {"classic": Rules.of("classic"), "teams": Rules.of("egyptian", 4, True)}


def gain_in(view, played, rng):
    better = choose("expert", view, rng.getrandbits(32), EFFORT)
    if view.is_open or better == played:
        return 0
    thought, (_, worlds, plan) = think(view), stages_for(view)[-1]
    thought.impressions()
    thought.sample(rng, EFFORT * worlds)
    return thought.search(thought.option_of(better), plan) - thought.search(thought.option_of(played), plan)


def gain_of_a_side(rules, seed):
    """In the first round of a match."""
    gain, rng = 0, Random(seed)
    for before, after in pairwise(play_match(rules, [partial(choose, "expert")] * rules.players, seed)):
        if before.finished_rounds:
            break
        if before.turn % 2 == seed % 2:
            gain += gain_in(before.observe(before.turn), after.last_move, rng)
    return gain


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.headroom", description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    rounds = parser.parse_args().rounds
    for name, rules in TABLES.items():
        gains = [gain_of_a_side(rules, seed) for seed in range(rounds)]
        print(f"{name}: {fmean(gains):+.2f} a round, standard error {stdev(gains) / sqrt(rounds):.2f}", flush=True)
