"""The three fixed opponents that the bots are measured against. Never tune them.

They use the bots' options, play-outs and endgame solver, but not their evaluation of moves. A card is worth the same to
them under every preset.
"""

from math import erf, sqrt
from random import Random

from games.engine.moves import Move
from games.engine.observation import Observation

from .arena import Player
from .greedy import CARD_WORTH
from .options import Option, Replies, options_of
from .readiness import think

REPLY_WEIGHT = 0.8
DEALS = 100
# The standard deviation of the final lead in cards is this times the square root of the cards still to be won.
LEAD_SPREAD = 1.3


def greedy(view: Observation, seed: int = 0) -> Move:
    """Pick the move with the largest immediate gain."""
    return max(options_of(view, CARD_WORTH), key=lambda option: option.worth).move


def counter(view: Observation, seed: int = 0) -> Move:
    """Maximise the immediate gain minus 0.8 of the next player's expected best reply. Break ties like `greedy`."""
    replies = Replies(view, CARD_WORTH)

    def value(option: Option) -> tuple[float, float]:
        return round(max(0, option.worth) - REPLY_WEIGHT * replies.expected_worth(option), 9), option.worth

    return max(options_of(view, CARD_WORTH), key=value).move


def sampler(view: Observation, seed: int = 0) -> Move:
    """Pick the best move over 100 deals of the unseen cards, each played out greedily. Solve the last deal."""
    thought = think(view, reads_moves=False, card_worth=CARD_WORTH)
    if len(thought.moves) == 1:
        return thought.moves[0]
    if view.is_open:
        return thought.moves[max(thought.in_hand_order, key=thought.solve)]

    rng, pool, orders = Random(f"sampler|{seed}|{view.ply}"), thought.unseen_kinds(), []
    for _ in range(DEALS):
        rng.shuffle(pool)
        orders.append([*pool])
    thought.imagine_these(orders)

    def total(option: int) -> float:
        thought.play_out(option)
        return sum(
            gain + view.stake * erf(card_lead / (LEAD_SPREAD * sqrt(at_stake) if at_stake else 0.01) / sqrt(2))
            for gain, card_lead, at_stake, _ in thought.played_out()
        )

    return thought.moves[max(thought.in_hand_order, key=total)]


BASELINES: dict[str, Player] = {"greedy": greedy, "counter": counter, "sampler": sampler}
