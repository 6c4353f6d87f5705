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
    return draw_score_sheet(number, names, scores, totals if number else (), done)
