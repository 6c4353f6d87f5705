"""The bot levels, and the entry point that chooses a bot's move."""

from random import Random

from games.engine.game import View
from games.engine.moves import FLIP, Move
from games.engine.observation import Observation

from .expert import expert, hard
from .regulars import REGULARS
from .simple import easy, medium
from .styles import play_in

LEVELS = ("easy", "medium", "hard", "expert")
# Whatever takes a level takes a regular's id too.
BOTS = (*LEVELS, *REGULARS)
# Bots that answer in about a millisecond at worst, and so need no worker process.
QUICK_LEVELS = frozenset(("easy", "medium", *(each.id for each in REGULARS.values() if not each.searches)))


def choose(level: str, view: View, seed: int = 0, effort: float = 1.0) -> Move:
    """The level's move. It depends only on the arguments; `effort` below 1 shrinks a search's budget."""
    if level not in BOTS:
        raise ValueError(f"there is no level {level!r}; the levels are {', '.join(BOTS)}")
    if not isinstance(view, Observation):
        return FLIP
    if view.seat is None or view.seat != view.turn:
        raise ValueError("it is not this seat's turn")

    if level in REGULARS:
        return play_in(REGULARS[level].style, view, dice(view, seed))
    if level == "medium":
        return medium(view)
    if level == "easy":
        return easy(view, dice(view, seed))
    return (hard if level == "hard" else expert)(view, dice(view, seed), effort)


def dice(view: Observation, seed: int) -> Random:
    """Random numbers that are the same whenever this seat is in this position with this seed."""
    return Random(f"{seed}|{view.ply}|{view.hand}|{view.floor}")
