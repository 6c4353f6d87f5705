"""The simple move that is made for a player whose clock has run out."""

from games.engine.captures import sweeps
from games.engine.game import View
from games.engine.moves import FLIP, Move
from games.engine.observation import Observation
from games.engine.scoring import capture_lines, card_line

# Roughly what one card is worth, in points, towards the prize for most cards.
CARD_WORTH = 1.6


def greedy_move(view: View) -> Move:
    """Pick the largest immediate gain. If nothing can be captured, lay the card that gives away the least."""
    if not isinstance(view, Observation):
        return FLIP
    preset = view.rules.preset

    def worth(move: Move, basra: int) -> float:
        if move.takes:
            points = sum(line.points for line in capture_lines(preset, move.card, move.takes, basra))
            return points + CARD_WORTH * (1 + len(move.takes))
        line = card_line(preset, move.card)
        return -(line.points if line else 0) - 10 * sweeps(preset, move.card)

    options = [(Move(card, takes), basra) for card in view.hand for takes, basra in view.choices(card)]
    return max(options, key=lambda option: worth(*option))[0]
