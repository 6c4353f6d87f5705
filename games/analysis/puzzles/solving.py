"""What each move of a position is worth, and how play goes on after the best."""

from collections.abc import Iterator
from typing import TypedDict

from games.analysis.explaining import explain
from games.analysis.grades import grade_all
from games.analysis.reasons import Reason, Why
from games.bots.expert import best_finish
from games.bots.levels import choose, dice
from games.bots.readiness import think
from games.engine.basra import Basra
from games.engine.moves import Move, parse_move


class Solution(TypedDict):
    best: str
    # Whether it is a duel's last deal, in which nothing is sampled.
    exact: bool
    # For every legal move, the points of lead that it gives up against the best.
    losses: dict[str, float]
    # The moves that solve it: the best, and any that the review would not fault.
    accepted: list[str]
    # From the best move to the end of the deal.
    line: list[str]


def solve(game: Basra) -> Solution:
    """For the seat to play. The moves are judged on its own view; only the line uses the other hands."""
    view = game.observe(game.turn)
    grades = grade_all(view)
    return Solution(
        best=str(grades[0].move),
        exact=view.is_open,
        losses={str(grade.move): grade.loss for grade in grades},
        accepted=[str(grade.move) for grade in grades if not grade.is_fault],
        line=[str(move) for move in _line(game, grades[0].move)],
    )


def wrong_moves(game: Basra, solution: Solution) -> Iterator[tuple[Move, float, Reason]]:
    """Each with its loss. The largest capture comes first, since it is the one that tempts."""
    losses = {parse_move(text): loss for text, loss in solution["losses"].items() if text not in solution["accepted"]}
    best, *line = map(parse_move, solution["line"])
    for move in sorted(losses, key=lambda move: (-len(move.takes), losses[move])):
        yield move, losses[move], explain(game, move, best, losses[move], line)


def trap_of(game: Basra, solution: Solution) -> Why:
    """Why the most tempting move is wrong."""
    _, _, reason = next(wrong_moves(game, solution))
    return reason.code


def _line(game: Basra, first: Move) -> list[Move]:
    moves, deal = [first], game.round.deal
    while (game := game.play(moves[-1])).turn is not None and game.round.deal == deal:
        moves.append(_best_move(game))
    return moves


def _best_move(game: Basra) -> Move:
    view = game.observe(game.turn)
    if view.is_open:
        # The expert plays for the match, and a puzzle is about the round's points.
        thought = think(view)
        return thought.moves[best_finish(thought, dice(view, 0))]
    return choose("expert", view)
