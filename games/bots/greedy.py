"""The greedy player, who moves when a clock runs out, and whose sense of worth orders the bots' options."""

from games.engine.captures import sweeps
from games.engine.game import View
from games.engine.moves import FLIP, Move
from games.engine.observation import Observation
from games.engine.scoring import capture_lines, card_line

# Roughly what one card is worth, in points, towards the prize for most cards.
CARD_WORTH = 1.6


def capture_worth(points: int, cards: int, card_worth: float = CARD_WORTH) -> float:
    return points + card_worth * cards


def lay_worth(points: int, is_sweeper: bool) -> int:
    """Never above a capture's. The card that scores least is laid first, and a sweeper last."""
    return -points - 10 * is_sweeper


def greedy_move(view: View) -> Move:
    """Pick the largest immediate gain. If nothing can be captured, lay the card that gives away the least."""
    if not isinstance(view, Observation):
        return FLIP
    preset = view.rules.preset

    def worth(move: Move, basra: int) -> float:
        if move.takes:
            points = sum(line.points for line in capture_lines(preset, move.card, move.takes, basra))
            return capture_worth(points, 1 + len(move.takes))
        line = card_line(preset, move.card)
        return lay_worth(line.points if line else 0, sweeps(preset, move.card))

    options = [(Move(card, takes), basra) for card in view.hand for takes, basra in view.choices(card)]
    return max(options, key=lambda option: worth(*option))[0]
