"""A round's score sheet, as the table shows it."""

from django.utils.safestring import SafeString

from games.engine.observation import Observation
from games.services.matches.table import TableInfo
from games.views.common.score_sheet import draw_score_sheet

from .people import names_of, sides_of


def score_sheet_of(info: TableInfo, view: Observation, number: int) -> SafeString:
    """Of a finished round or, for the number after the last of them, of the round in play so far."""
    done = view.finished_rounds[number] if number < len(view.finished_rounds) else None
    scores = done.sides if done else view.scores
    rounds = [*(earlier.sides for earlier in view.finished_rounds[:number]), scores]
    totals = [sum(sides[side].points for sides in rounds) for side in range(len(scores))]
    names = [names_of(info, side) for side in sides_of(info)]
    # A duel can also be resigned between a round's last move and the next round's first.
    is_last = info.has_ended and number == len(view.finished_rounds) - 1 and (view.turn is None or not view.plays)
    return draw_score_sheet(view.rules, number, names, scores, totals if number else (), done, is_last)
