"""Two fixed opponents, which the benchmarks measure the bots against, so never tune them. See also sparring.py."""

from games.bots.floors import SWEEPERS, Floor, Option
from games.bots.position import Position
from games.engine.moves import Move
from games.engine.observation import Observation

CARD_WORTH = 1.6
REPLY_WEIGHT = 0.8


def gain(option: Option) -> float:
    return option.points + CARD_WORTH * option.cards


def greedy_value(floor: Floor, option: Option) -> float:
    """Rank captures first, by their gain. Then come lays, the lowest-scoring card first and a sweeper last."""
    if option.cards:
        return gain(option)
    return -floor.floors.points_of[option.kind] - 10 * (option.kind in SWEEPERS)


def greedy(view: Observation, seed: int = 0) -> Move:
    """Pick the move with the largest immediate gain."""
    position = Position.of(view)
    moves = position.moves(view)
    return moves[max(moves, key=lambda option: greedy_value(position.floor, option))]


def counter(view: Observation, seed: int = 0) -> Move:
    """Maximise the immediate gain minus 0.8 of the next player's expected best reply. Break ties like `greedy`."""
    position = Position.of(view)
    moves = position.moves(view)
    hand_size = position.hand_sizes[position.others[0]] or min(view.stock_size, view.rules.preset.hand_size)

    def expected_reply(floor: Floor) -> float:
        gains = [max(map(gain, floor[kind])) for kind in position.unseen_kinds()]
        expected, none_better = 0.0, 1.0
        for passed, reply in enumerate(sorted(gains, reverse=True)):
            chance = none_better * min(1, hand_size / (len(gains) - passed))
            expected += chance * reply
            none_better -= chance
        return expected

    def value(option: Option) -> tuple[float, float]:
        net = gain(option) - REPLY_WEIGHT * expected_reply(position.floors[option.after])
        return round(net, 9), greedy_value(position.floor, option)

    return moves[max(moves, key=value)]
