"""Samples that are spread evenly, so that a few of them do the work of many."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

# How often a card that a hand holds twice is offered to another hand.
_SWAPS_TRIED = 20


def even_rolls(rng: Random, samples: int) -> list[float]:
    """Random numbers from 0 to 1, one from each equal part of that range."""
    offset = rng.random()
    return _shuffled([(index + offset) / samples for index in range(samples)], rng)


def even_picks(weights: Sequence[float], rng: Random, samples: int) -> list[int]:
    """Indexes in random order. Each comes up as often as its weight says, give or take one."""
    picks: list[int] = []
    reached, scale = rng.random(), samples / sum(weights)
    for index, weight in enumerate(weights):
        reached += weight * scale
        picks += [index] * (int(reached) - len(picks))
    # Rounding can leave one too few or too many.
    return _shuffled([*picks, picks[-1]][:samples], rng)


def _shuffled(items: list[Item], rng: Random) -> list[Item]:
    # This is twice as fast as `rng.shuffle`.
    return sorted(items, key=lambda _: rng.random())


def even_hands(weights: Sequence[float], size: int, rng: Random, samples: int) -> list[list[int]]:
    """Hands of different indexes, which between them hold each index about as often as its weight says."""
    if not size:
        return [[] for _ in range(samples)]
    picks = even_picks(_capped(weights, size), rng, size * samples)
    hands = [picks[start : start + size] for start in range(0, len(picks), size)]
    for hand in hands:
        if len(set(hand)) < size:
            _replace_doubles(hand, hands, len(weights), rng)
    return hands


def _capped(weights: Sequence[float], size: int) -> list[float]:
    """Each index's chance of being in a hand. What one would have above certainty goes to the others."""
    falling = sorted(weights, reverse=True)
    for certain in range(size):
        scale = (size - certain) / sum(falling[certain:])
        if falling[certain] * scale <= 1:
            break
    return [min(1, weight * scale) for weight in weights]


def _replace_doubles(hand: list[int], hands: list[list[int]], choices: int, rng: Random) -> None:
    for place, index in enumerate(hand):
        if index not in hand[:place]:
            continue
        for _ in range(_SWAPS_TRIED):
            other, spot = rng.choice(hands), rng.randrange(len(hand))
            if index not in other and other[spot] not in hand:
                hand[place], other[spot] = other[spot], index
                break
        else:
            hand[place] = rng.choice([each for each in range(choices) if each not in hand])
