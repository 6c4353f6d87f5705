"""The bot's play where everyone must meet the same opponent."""

from collections.abc import Sequence

from games.bots.levels import choose
from games.engine.basra import Basra
from games.engine.cards import Cards
from games.engine.game import View
from games.engine.moves import Move, parse_move
from games.engine.rules import Rules


def steady_move(level: str, view: View) -> Move:
    return choose(level, view, seed=0, effort=1.0)


def play_round(
    rules: Rules, deck: Cards, levels: list[str], opening: Sequence[str] = ()
) -> tuple[tuple[int, ...], list[str]]:
    """With a level in each seat, after these first moves. Gives the points and all the moves."""
    game, moves = Basra.start(rules, deck), list(opening)
    for text in opening:
        game = game.play(parse_move(text))
    while game.turn is not None:
        game = game.play(steady_move(levels[game.turn], game.observe(game.turn)))
        moves.append(str(game.last_move))
    return game.points, moves
