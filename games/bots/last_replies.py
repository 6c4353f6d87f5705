"""How players who do not solve a duel's last deal reply in it. The position is ours, and the hand is theirs."""

from collections.abc import Callable
from dataclasses import replace

from .floors import Option
from .habits import COUNTER, GRABBER, TACTICIAN
from .playouts import play_out
from .position import Hand, Position
from .simple import REPLY_WEIGHT

Replier = Callable[[Position, Hand], Option]

# With more cards than this, playing every line out at every turn is too slow.
_LARGEST_PLAYED_OUT = 3


def _grab(position: Position, hand: Hand) -> Option:
    return position.floor.richest(hand)


def _count(position: Position, hand: Hand) -> Option:
    def net_gain(reply: Option) -> float:
        left = position.floors[reply.after]
        answer = max([0, *[left[kind][0].worth for kind in position.hand]])
        # What a laid card is worth only breaks ties.
        return (reply.worth if reply.cards else reply.worth / 100) - REPLY_WEIGHT * answer

    return max((position.floor[kind][0] for kind in hand), key=net_gain)


def _play_out(position: Position, hand: Hand) -> Option:
    if len(position.hand) > _LARGEST_PLAYED_OUT:
        return _count(position, hand)
    theirs, hands = replace(position, seat=1 - position.seat, hand=hand), [hand, hand]
    hands[position.seat] = position.hand
    return max(theirs.options(), key=lambda reply: play_out(theirs, reply, hands, ()))


# A planner is missing because against perfect play all optimal moves are equal.
REPLIERS: dict[int, Replier] = {GRABBER: _grab, COUNTER: _count, TACTICIAN: _play_out}
