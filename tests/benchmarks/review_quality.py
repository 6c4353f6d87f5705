"""Measures how well the review's accuracy separates the levels, and how well its win chances are calibrated.

python -m tests.benchmarks.review_quality
"""

from collections import Counter, defaultdict
from functools import partial
from itertools import pairwise
from statistics import fmean, stdev
from time import process_time

from games.analysis.chances import match_chances
from games.analysis.grades import accuracy, grade
from games.bots.arena import Z_95, play_match
from games.bots.levels import LEVELS, choose
from games.engine.rules import Rules

MATCHES_A_LEVEL = 12
MATCHES_FOR_CHANCES = 300


def accuracy_by_level():
    for level in LEVELS:
        marks, verdicts, seconds = [], Counter(), 0.0
        for seed in range(MATCHES_A_LEVEL):
            games = list(play_match(Rules.of(), [partial(choose, level)] * 2, seed))
            started = process_time()
            grades = [grade(before.observe(before.turn), after.last_move) for before, after in pairwise(games)]
            seconds += process_time() - started
            verdicts.update(each.verdict.value for each in grades)
            marks.append(accuracy(grades))
        print(
            f"{level}: accuracy {fmean(marks):.1f} ± {Z_95 * stdev(marks) / len(marks) ** 0.5:.1f}, "
            f"{1000 * seconds / verdicts.total():.0f} ms a move, {seconds / len(marks):.1f} s a match,",
            dict(verdicts),
        )


def calibration():
    bands = defaultdict(list)
    for seed in range(MATCHES_FOR_CHANCES):
        chart = match_chances(list(play_match(Rules.of(), [partial(choose, "medium")] * 2, seed)))
        for point in chart[:-1]:
            favourite = point.index(max(point))
            bands[min(9, int(10 * max(point)))].append((max(point), chart[-1][favourite]))
    for _, band in sorted(bands.items()):
        predicted, won = map(fmean, zip(*band, strict=True))
        print(f"the favourite was given {predicted:.0%} and won {won:.0%}")


if __name__ == "__main__":
    accuracy_by_level()
    calibration()
