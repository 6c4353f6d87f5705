"""A puzzle's question and its answer, whether it was shipped or is a player's own mistake."""

from collections import Counter
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.analysis.puzzles.solving import Solution, wrong_moves
from games.engine.basra import Basra
from games.engine.cards import RANK
from games.engine.moves import Move, parse_move
from games.engine.observation import Observation
from games.engine.scoring import card_line
from games.extension import pips, reason_told, written
from games.features.learn import table

# A count of every card would be no help in a preset that gives them all a point.
MOST_POINT_CARDS = 4


class Alternative(NamedTuple):
    written: SafeString
    loss: float
    reason: SafeString


class Answer(NamedTuple):
    solved: bool
    # Whether the best move is now known to the player.
    revealed: bool
    context: dict[str, Any]


def question(game: Basra) -> dict[str, Any]:
    """The table, and what a player who had counted the cards would know."""
    view = game.observe(game.turn)
    unseen, preset = view.unseen(), game.rules.preset
    counts = Counter(RANK[card] for card in unseen)
    valuable = [card for card in unseen if (line := card_line(preset, card)) and line.points > 1]
    context = {
        "their_hand": pips(_other_hand(view)) if view.is_open else "",
        "unseen": [(rank, counts[rank]) for rank in dict.fromkeys(map(RANK.get, game.rules.fresh_deck())) if rank],
        "valuable": pips(valuable) if len(valuable) <= MOST_POINT_CARDS else "",
    }
    return table.page_context(game) | context


def _other_hand(view: Observation) -> list[str]:
    played = {play.card for play in view.plays}
    return [*view.unseen(), *(card for card in view.buried if card not in view.hand and card not in played)]


def asked_move(request: HttpRequest, game: Basra) -> Move | None:
    """None if the player asks for the answer."""
    return None if "answer" in request.POST else table.posted_move(request, game)


def judge(game: Basra, solution: Solution, move: Move | None) -> Answer:
    """A wrong move is told only what it costs, so that the puzzle can be tried again."""
    if move and str(move) not in solution["accepted"]:
        return Answer(False, False, {"loss": solution["losses"][str(move)], "frames": table.frames(game, [move])})
    line = [parse_move(text) for text in solution["line"]]
    is_other = move is not None and str(move) != solution["best"]
    context = {
        "solved": move is not None,
        "best": written(line[0]),
        "is_as_good": is_other,
        "exact": solution["exact"],
        "alternatives": _alternatives(game, solution),
        "frames": table.frames(game, [move] if move and is_other else line),
    }
    return Answer(move is not None, True, context)


def _alternatives(game: Basra, solution: Solution) -> list[Alternative]:
    return [Alternative(written(move), loss, reason_told(why)) for move, loss, why in wrong_moves(game, solution)]
