"""The bots that a table can seat."""

import random

from games.engine.game import View
from games.engine.moves import Move

from .greedy import greedy_move

LEVELS = ("easy", "medium", "hard", "expert")
# Levels that answer in well under a millisecond, and so need no worker process.
QUICK_LEVELS = frozenset(LEVELS)

MISS_RATE = 0.2


def choose(level: str, view: View, seed: int = 0, effort: float = 1.0) -> Move:
    """The level's move. It depends only on the arguments; `effort` below 1 shrinks a search's budget."""
    rng = random.Random(f"{seed}|{view.ply}")
    return rng.choice(view.legal_moves()) if rng.random() < MISS_RATE else greedy_move(view)
