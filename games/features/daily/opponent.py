"""The bot's play where everyone must meet the same opponent."""

import hashlib
from functools import cache
from pathlib import Path

from games import bots
from games.bots.levels import choose
from games.engine.basra import Basra
from games.engine.cards import Cards
from games.engine.game import View
from games.engine.moves import Move
from games.engine.rules import Rules


def steady_move(level: str, view: View) -> Move:
    return choose(level, view, seed=0, effort=1.0)


def play_round(rules: Rules, deck: Cards, levels: list[str]) -> tuple[tuple[int, ...], list[str]]:
    """With a level in each seat. Gives the points and the moves."""
    game, moves = Basra.start(rules, deck), []
    while game.turn is not None:
        game = game.play(steady_move(levels[game.turn], game.observe(game.turn)))
        moves.append(str(game.last_move))
    return game.points, moves


@cache
def bots_fingerprint() -> str:
    """Changes with any change to the bots' code or weights, since that could change a move."""
    folder = Path(bots.__file__).parent
    files = sorted([*folder.glob("*.py"), *folder.glob("weights/*")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
