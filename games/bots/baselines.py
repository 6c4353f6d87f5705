"""The three fixed opponents that the bots are measured against. Never tune them.

They use the bots' capture tables, play-outs and endgame solver, but not their evaluation of moves.
"""

from math import erf, sqrt
from random import Random

from games.engine.moves import Move
from games.engine.observation import Observation

from .arena import Player
from .endgame import Endgame
from .floors import Floor, Option
from .greedy import capture_worth
from .playouts import play_greedily
from .position import Hand, Position

REPLY_WEIGHT = 0.8
DEALS = 100
# The standard deviation of the final lead in cards is this times the square root of the cards still to be won.
LEAD_SPREAD = 1.3


def _gain(option: Option) -> float:
    return capture_worth(option.points, option.cards)


def _worth(option: Option) -> float:
    """Like `Option.worth`, but a card is worth the same under every preset."""
    return _gain(option) if option.cards else option.worth


def greedy(view: Observation, seed: int = 0) -> Move:
    """Pick the move with the largest immediate gain."""
    moves = Position.of(view).moves(view)
    return moves[max(moves, key=_worth)]


def counter(view: Observation, seed: int = 0) -> Move:
    """Maximise the immediate gain minus 0.8 of the next player's expected best reply. Break ties like `greedy`."""
    position = Position.of(view)
    moves = position.moves(view)
    hand_size = position.hand_sizes[position.others[0]] or min(view.stock_size, view.rules.preset.hand_size)

    def expected_reply(floor: Floor) -> float:
        gains = [max(map(_gain, floor[kind])) for kind in position.unseen_kinds()]
        expected, none_better = 0.0, 1.0
        for passed, reply in enumerate(sorted(gains, reverse=True)):
            chance = none_better * min(1, hand_size / (len(gains) - passed))
            expected += chance * reply
            none_better -= chance
        return expected

    def value(option: Option) -> tuple[float, float]:
        net = _gain(option) - REPLY_WEIGHT * expected_reply(position.floors[option.after])
        return round(net, 9), _worth(option)

    return moves[max(moves, key=value)]


def sampler(view: Observation, seed: int = 0) -> Move:
    """Pick the best move over 100 deals of the unseen cards, each played out greedily. Solve the last deal."""
    position = Position.of(view)
    moves = position.moves(view)
    if len(moves) == 1:
        return next(iter(moves.values()))
    if position.is_open:
        return moves[max(moves, key=Endgame(position).value)]

    rng, totals = Random(f"sampler|{seed}|{view.ply}"), dict.fromkeys(moves, 0.0)
    pool, players = position.unseen_kinds(), view.rules.players
    for _ in range(DEALS):
        rng.shuffle(pool)
        hands, dealt = [*position.known], 0
        hands[position.seat] = position.hand
        for seat in position.others:
            hidden = view.hand_sizes[seat] - len(hands[seat])
            hands[seat] += tuple(pool[dealt : dealt + hidden])
            dealt += hidden
        next_hand = (*pool[dealt:], *position.buried)[: players * view.rules.preset.hand_size : players]
        for option in moves:
            gain, card_lead, at_stake = play_greedily(position, option, hands, next_hand, _richest)
            spread = LEAD_SPREAD * sqrt(at_stake) if at_stake else 0.01
            totals[option] += gain + position.stake * erf(card_lead / spread / sqrt(2))
    return moves[max(moves, key=totals.__getitem__)]


def _richest(floor: Floor, hand: Hand) -> Option:
    return max([option for kind in hand for option in floor[kind]], key=_worth)


BASELINES: dict[str, Player] = {"greedy": greedy, "counter": counter, "sampler": sampler}
