"""The two levels that do not search."""

from random import Random

from games.engine.moves import Move
from games.engine.observation import Observation

from .kinds import SWEEPERS, kinds_of
from .options import Option, Replies, options_of

# How often a beginner overlooks a capture: of an equal card, of a sum, and with a jack, komi or joker.
MISSES_MATCH, MISSES_SUM, MISSES_SWEEP = 0.1, 0.45, 0.2
REPLY_WEIGHT = 0.8
# How much it counts that a laid card may be lost.
LAY_WEIGHT = 0.25
# What a sweeper kept in hand is worth, in cards, for each turn on which it could still be used.
PATIENCE = 0.5


def easy(view: Observation, rng: Random) -> Move:
    """Pick the best capture that it notices, or else a random card."""
    options = options_of(view)
    noticed = [option for option in options if option.cards and rng.random() >= _miss_rate(option)]
    if noticed:
        return max(noticed, key=lambda option: option.worth).move
    lays = [option for option in options if not option.cards and option.kind not in SWEEPERS]
    return rng.choice(lays or options).move


def _miss_rate(option: Option) -> float:
    if option.kind in SWEEPERS:
        return MISSES_SWEEP
    return MISSES_MATCH if option.cards == 2 else MISSES_SUM


def medium(view: Observation) -> Move:
    """Maximise the immediate gain minus the next player's expected reply, estimated from the unseen cards."""
    options = options_of(view)
    if len(options) == 1:
        return options[0].move
    replies = Replies(view)
    return max(options, key=lambda option: gain_of(view, option) - REPLY_WEIGHT * replies.expected_worth(option)).move


def gain_of(view: Observation, option: Option) -> float:
    """What a move wins at once, less what its card might have won later."""
    gain = option.worth if option.cards else LAY_WEIGHT * option.worth
    if option.kind in SWEEPERS:
        kinds = kinds_of(view.rules.preset)
        gain -= PATIENCE * (kinds.card_worth + kinds.points_a_card) * (len(view.hand) - 1)
    return gain
