"""Measures `expert` against that of 3c17c6f, in points a round on mirrored decks.

python -m tests.benchmarks.strength [CASE ...] [--rounds N] [--seed N]
"""

import argparse
from contextlib import ExitStack
from functools import partial
from itertools import count
from math import sqrt
from statistics import fmean, stdev

from games.bots.arena import Arena, Timed, play_match
from games.bots.levels import choose
from games.bots.readiness import load_core
from games.engine.rules import Rules
from tests.benchmarks.earlier_bots import import_earlier

TEAMS = Rules.of("egyptian", 4, True)
ROUNDS_A_REPORT = 200


def head_to_head(rules, ours, earlier, seed):
    """Yields the rounds so far, the lead and its standard error."""
    arena = Arena(rules, ours, earlier, seed)
    arena.play_mirror()
    while True:
        arena.play_mirror()
        yield arena.rounds, *arena.lead_a_round()[:2]


def as_partner(ours, earlier, seed):
    """Each partners `medium` against two `hard` in the same seat, in the first round of a match with the same deck."""

    def lead(expert, number):
        seats, seat = [partial(choose, "hard")] * 4, number % 4
        seats[seat], seats[(seat + 2) % 4] = expert, partial(choose, "medium")
        game = next(game for game in play_match(TEAMS, seats, seed * 1_000_003 + number) if game.finished_rounds)
        return game.banked_points[seat % 2] - game.banked_points[1 - seat % 2]

    gains = []
    for number in count():
        gains.append(lead(ours, number) - lead(earlier, number))
        if number:
            yield len(gains), fmean(gains), stdev(gains) / sqrt(len(gains))


CASES = {
    "classic": partial(head_to_head, Rules.of("classic")),
    "egyptian": partial(head_to_head, Rules.of("egyptian")),
    "teams": partial(head_to_head, TEAMS),
    "partner": as_partner,
}


def measure(name, earlier_choose, rounds, seed):
    ours, earlier, reported = Timed(partial(choose, "expert")), Timed(partial(earlier_choose, "expert")), 0
    for played, lead, error in CASES[name](ours, earlier, seed):
        if played >= min(rounds, reported + ROUNDS_A_REPORT):
            reported, times = played, f"{ours.milliseconds_a_move:.1f} / {earlier.milliseconds_a_move:.1f} ms a move"
            print(f"{name}: {lead:+.2f} a round, standard error {error:.2f}, {played} rounds, {times}", flush=True)
        if played >= rounds:
            return


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.strength", description=__doc__)
    parser.add_argument("cases", nargs="*", help=", ".join(CASES))
    parser.add_argument("--rounds", type=int, default=3500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    load_core()
    with ExitStack() as cleanup:
        for case in options.cases or CASES:
            measure(case, import_earlier(cleanup, "levels").choose, options.rounds, options.seed)
