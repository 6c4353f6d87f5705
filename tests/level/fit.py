"""Fits the weights of a level on simulated players, and writes them to games/analysis/level/weights.json.

python -m tests.level.fit [duel|table ...]
"""

import json
import sys
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from games.analysis.level import estimate
from games.analysis.level.choices import Evidence
from games.engine.rules import Rules

from .players import FITTED_ON
from .trials import trial

OUTPUT = Path(estimate.__file__).with_name("weights.json")
# The tables, the players of each kind, and the grading's effort. A duel's grades hardly change with less.
PLANS = {
    "duel": ([Rules.of(name, target=0) for name in ("classic", "egyptian")], 40, 0.2),
    "table": ([Rules.of(name, 4, True, target=0) for name in ("egyptian", "egyptian", "classic")], 24, 0.6),
}
DECKS, GRADED = 80, 60
ROUNDS = (1, 2, 3, 5, 10, 20, 30, 60)
SAMPLES = 20
# Holds the weights back a little, for players unlike any of these.
RIDGE = 0.003


def row_for(rounds, trials, rng):
    samples = [
        (Evidence.total(played.evidence for played in rng.sample(each.rounds, rounds)), each.strength)
        for each in trials
        for _ in range(SAMPLES)
    ]
    shares = np.array([estimate.shares(sums) for sums, _ in samples])
    strengths = np.array([strength for _, strength in samples])
    # The simulated players are a little better than `medium` on average, and a level must not assume that.
    lean = strengths.mean() / strengths.var()
    weights = np.exp(-lean * strengths)
    mean, middle = np.average(shares, axis=0, weights=weights), np.average(strengths, weights=weights)
    spread = np.cov(shares.T, aweights=weights)
    together = np.average((shares - mean) * (strengths - middle)[:, None], axis=0, weights=weights)
    slopes = np.linalg.solve(spread + RIDGE * np.diag(spread.diagonal()), together)
    base = middle - mean @ slopes
    squared = np.average((base + shares @ slopes - strengths) ** 2, weights=weights)
    error = (squared - fmean(each.noise for each in trials)) ** 0.5
    return [round(float(value), 2) for value in (fmean(sums.choices for sums, _ in samples), error, base, *slopes)]


def fit(name):
    tables, count, effort = PLANS[name]
    trials = [
        trial(kind, number, tables[number % len(tables)], DECKS, GRADED, effort)
        for number, kind in product(range(count), FITTED_ON)
    ]
    rng = Random(0)
    knowing_nothing = [1, estimate.SPREAD, 0, 0, 0, 0, 0]
    return [knowing_nothing, *(row_for(rounds, trials, rng) for rounds in ROUNDS)]


if __name__ == "__main__":
    for name in sys.argv[1:] or PLANS:
        rows = fit(name)
        print(name, *rows, sep="\n")
        stored = json.loads(OUTPUT.read_text()) if OUTPUT.exists() else {}
        OUTPUT.write_text(json.dumps(stored | {name: rows}) + "\n")
