"""From the evidence of some rounds to a level and its standard error.

A level is a weighted sum of four shares. The weights depend on how much evidence there is: with little, they hold it
near 1500. `python -m tests.level.fit` makes them from simulated players. Duels and larger tables have weights of
their own, and their two estimates are joined by their errors.
"""

import json
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from math import log
from typing import NamedTuple

from .choices import Evidence

MIDDLE = 1500
# What a point a round is worth in a duel to 101.
ELO_A_POINT = 16
# The standard deviation of the strengths that the weights expect, in points a round.
SPREAD = 8.5
# A level rests on this many of a player's latest rounds.
MOST_ROUNDS = 100
# Each share starts from this many points at stake, of which a typical player's part is lost.
_CUSHION, _TYPICAL_SHARED, _TYPICAL_EXCESS = 2, 0.65, 0.2


class Played(NamedTuple):
    """One player's part in one round."""

    is_duel: bool
    evidence: Evidence


class Level(NamedTuple):
    level: float
    # Its standard error.
    error: float
    rounds: int


def shares(sums: Evidence) -> list[float]:
    """Of what `medium` would have lost, and of what could be lost beyond that: before the last deal, and in it."""
    parts = (
        (sums.shared, sums.usual, _TYPICAL_SHARED),
        (sums.excess, sums.room, _TYPICAL_EXCESS),
        (sums.last_shared, sums.last_usual, _TYPICAL_SHARED),
        (sums.last_excess, sums.last_room, _TYPICAL_EXCESS),
    )
    return [(lost + _CUSHION * typical) / (at_stake + _CUSHION) for lost, at_stake, typical in parts]


def level_of(rounds: Iterable[Played]) -> Level | None:
    """From the last `MOST_ROUNDS` of these that had a choice in them. None if there is none."""
    counted = [played for played in rounds if played.evidence.choices][-MOST_ROUNDS:]
    if not counted:
        return None
    estimates = [
        _estimate(is_duel, Evidence.total(played.evidence for played in counted if played.is_duel == is_duel))
        for is_duel in {played.is_duel for played in counted}
    ]
    # Each estimate already holds what was expected beforehand, which must count only once.
    precision = sum(error**-2 for _, error in estimates) - (len(estimates) - 1) / SPREAD**2
    points = sum(points / error**2 for points, error in estimates) / precision
    return Level(MIDDLE + ELO_A_POINT * points, ELO_A_POINT * precision**-0.5, len(counted))


def is_near_flawless(rounds: Sequence[Played]) -> bool:
    """Within an error of the most that these rounds could show, so that the level has no upper bound to give."""
    lossless = {"shared": 0, "excess": 0, "last_shared": 0, "last_excess": 0}
    level = level_of(rounds)
    best = level_of(Played(is_duel, evidence._replace(**lossless)) for is_duel, evidence in rounds)
    return bool(level and best and level.level + level.error > best.level)


def _estimate(is_duel: bool, sums: Evidence) -> tuple[float, float]:
    """Points a round against `medium`, and their standard error."""
    rows = _weights()["duel" if is_duel else "table"]
    above = min(max(1, bisect([row[0] for row in rows], sums.choices)), len(rows) - 1)
    fewer, more = rows[above - 1], rows[above]
    way = min(1, log(sums.choices / fewer[0]) / log(more[0] / fewer[0]))
    _, error, base, *weights = (low + way * (high - low) for low, high in zip(fewer, more, strict=True))
    return base + sum(weight * share for weight, share in zip(weights, shares(sums), strict=True)), error


@cache
def _weights() -> dict[str, list[list[float]]]:
    """Rows by the number of choices, from 1 up: that number, the error, a constant, and a weight for each share."""
    return dict(json.loads((files(__package__) / "weights.json").read_bytes()))
