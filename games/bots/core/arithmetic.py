"""Powers, logarithms and dice. The system's own differ in their last bits, which could change a move."""

import numpy as np

from .compiling import Record, compiled, layout

DICE = layout(state="i8")

_LN_2 = 0.6931471805599453
_MIXERS = tuple(map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)))


@compiled
def clip(value: float, most: float) -> float:
    return max(-most, min(most, value))


@compiled
def exp(power: float) -> float:
    """To six digits. A power beyond 30 counts as 30, so that no odds are ever certain."""
    power = clip(power, 30.0)
    biased = np.int64(power * (1 / _LN_2) + 1023.5)
    rest = power - (biased - 1023) * _LN_2
    series = 1 + rest * (1 + rest * (1 / 2 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120 + rest * (1 / 720))))))
    return float(series * np.int64(biased << 52).view(np.float64))


@compiled
def log(value: float) -> float:
    """To about five digits."""
    bits = np.float64(value).view(np.int64)
    fraction = np.int64(bits & (1 << 52) - 1 | 1023 << 52).view(np.float64)
    ratio = (fraction - 1) / (fraction + 1)
    square = ratio * ratio
    series = 1 + square * (1 / 3 + square * (1 / 5 + square * (1 / 7 + square * (1 / 9))))
    return float(((bits >> 52) - 1023) * _LN_2 + 2 * ratio * series)


@compiled
def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


@compiled
def power(base: float, times: int) -> float:
    result = 1.0
    for _ in range(times):
        result *= base
    return result


@compiled
def scramble(number: int) -> int:
    """The SplitMix64 hash, cut to 53 bits."""
    bits = np.uint64(number) * _MIXERS[0]
    bits = (bits ^ bits >> np.uint64(30)) * _MIXERS[1]
    bits = (bits ^ bits >> np.uint64(27)) * _MIXERS[2]
    return int(np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(11)))


@compiled
def chance_from(number: int) -> float:
    """From 0 up to 1."""
    return scramble(number) * (1 / (1 << 53))


@compiled
def roll(dice: Record) -> float:
    dice.state += 1
    return chance_from(dice.state)


@compiled
def roll_below(dice: Record, bound: int) -> int:
    return int(roll(dice) * bound)
