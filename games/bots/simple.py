"""The two levels that do not search."""

from random import Random

from .floors import SWEEPERS, Floor, Option
from .position import Position

# How often a beginner overlooks a capture: of an equal card, of a sum, and with a jack, komi or joker.
MISSES_MATCH, MISSES_SUM, MISSES_SWEEP = 0.1, 0.45, 0.2
REPLY_WEIGHT = 0.8
# What a sweeper kept in hand is worth, in cards, for each turn on which it could still be used.
PATIENCE = 0.5


def easy(position: Position, rng: Random) -> Option:
    """Pick the best capture that it notices, or else a random card."""
    options = position.options()
    noticed = [option for option in options if option.cards and rng.random() >= _miss_rate(option)]
    if noticed:
        return max(noticed, key=lambda option: option.worth)
    lays = [option for option in options if not option.cards and option.kind not in SWEEPERS]
    return rng.choice(lays or options)


def _miss_rate(option: Option) -> float:
    if option.kind in SWEEPERS:
        return MISSES_SWEEP
    return MISSES_MATCH if option.cards == 2 else MISSES_SUM


def medium(position: Position) -> Option:
    """Maximise the immediate gain minus the next player's expected reply, estimated from the unseen cards."""
    options = position.options()
    values = careful_values(position, options)
    return options[values.index(max(values))]


def careful_values(position: Position, options: list[Option]) -> list[float]:
    next_seat = position.others[0]
    reply_hand_size = position.hand_sizes[next_seat] or min(position.stock_size, position.rules.preset.hand_size)
    turns_left = len(position.hand) - 1
    card = position.floors.card_worth + position.floors.points_a_card

    def value(option: Option) -> float:
        gain = option.worth if option.cards else option.worth / 4
        if option.kind in SWEEPERS:
            gain -= PATIENCE * card * turns_left
        return gain - REPLY_WEIGHT * expected_reply(position.floors[option.after], position.unseen, reply_hand_size)

    return [value(option) for option in options]


def expected_reply(floor: Floor, unseen: list[int], hand_size: int) -> float:
    """The expected worth of the best capture in a hand dealt at random from the unseen cards."""
    left, nothing_better, expected = sum(unseen), 1.0, 0.0
    for capture in floor.captures:
        for _ in range(unseen[capture.kind]):
            held = nothing_better * min(1, hand_size / left)
            expected += held * capture.worth
            nothing_better -= held
            left -= 1
    return expected
