"""Weighs a level against other things, by their errors.

A level from little evidence is held near the middle, so two are never simply subtracted or averaged.
"""

from enum import StrEnum
from math import hypot, sqrt

from games.analysis.level.estimate import ELO_A_POINT, MIDDLE, SPREAD, Level

# The error of knowing nothing about a player.
_UNKNOWN = SPREAD * ELO_A_POINT
# Of what one result says. With it, a rating's error is 125 after 3 matches and 107 after 10, as in simulated fields.
_RESULT_ERROR = 550
# In standard errors. Chance alone passes it less than one time in ten.
_CLEAR = 1.65


class Form(StrEnum):
    BETTER = "better"
    USUAL = "usual"
    WORSE = "worse"


def form_of(part: Level, rest: Level) -> Form:
    """How some of a player's rounds compare with what their other rounds would lead one to expect."""
    trust = max(0, 1 - (part.error / _UNKNOWN) ** 2)
    surprise = part.level - MIDDLE - trust * (rest.level - MIDDLE)
    if not trust or abs(surprise) <= _CLEAR * hypot(part.error * sqrt(trust), rest.error * trust):
        return Form.USUAL
    return Form.BETTER if surprise > 0 else Form.WORSE


def blend(level: Level, rating: float, matches: int) -> float:
    """The best guess from both. A rating with no match behind it adds nothing."""
    of_level, of_results = level.error**-2, matches / _RESULT_ERROR**2
    weighed = (level.level - MIDDLE) * of_level + (rating - MIDDLE) * (of_results + _UNKNOWN**-2)
    return MIDDLE + weighed / (of_level + of_results)
