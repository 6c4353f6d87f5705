"""Measures the sampling noise in grades, today's and those of 3c17c6f, each against its own much longer search.

python -m tests.benchmarks.grade_noise
"""

from contextlib import ExitStack
from functools import partial
from itertools import islice
from math import sqrt
from statistics import fmean
from time import process_time
from unittest.mock import patch

from games.analysis.grades import grade_all
from games.bots.arena import play_match
from games.bots.levels import choose
from games.bots.readiness import load_core
from games.engine.rules import Rules
from tests.benchmarks.earlier_bots import REVISION, import_earlier

POSITIONS, LONGER = 80, 10


def positions(rules):
    for seed in range(POSITIONS):
        for game in list(play_match(rules, [partial(choose, "medium")] * rules.players, seed))[seed % 5 : -1 : 5]:
            view = game.observe(game.turn)
            if len(view.hand) > 1 and not view.is_open:
                yield view


def earlier_grades(analysis, view, seed=0, effort=1):
    samples = {name: effort * getattr(analysis, name) for name in ("DUEL_SAMPLES", "TABLE_SAMPLES")}
    with patch.multiple(analysis, **samples):
        return analysis.grade_all(view, seed)


def report(name, grader, views):
    started = process_time()
    usual = [grader(view) for view in views]
    seconds, gaps, faults = process_time() - started, [], []
    for view, grades in zip(views, usual, strict=True):
        truth = {each.move: each for each in grader(view, 1, LONGER)}
        gaps += [each.loss - truth[each.move].loss for each in grades]
        faults += [each.is_fault and truth[each.move].loss < 1 for each in grades]
    print(
        f"{name}: losses are {sqrt(fmean(gap**2 for gap in gaps)):.3f} points out (root mean square), "
        f"and {sum(faults)} of {len(faults)} moves are wrongly faulted, "
        f"at {1000 * seconds / len(views):.1f} ms a position",
        flush=True,
    )


if __name__ == "__main__":
    load_core()
    with ExitStack() as cleanup:
        earlier = partial(earlier_grades, import_earlier(cleanup, "analysis"))
        for table, rules in (("classic duels", Rules.of()), ("egyptian teams", Rules.of("egyptian", 4, True))):
            views = list(islice(positions(rules), POSITIONS))
            report(f"{table}, this code", grade_all, views)
            report(f"{table}, {REVISION}", earlier, views)
