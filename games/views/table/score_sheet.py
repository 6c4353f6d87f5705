"""A round's itemised score."""

from django.utils.safestring import SafeString

from games import naming
from games.engine.observation import Observation
from games.engine.scoring import Item, SideScore
from games.services.matches.table import TableInfo
from games.views.common.rendering import render

from .people import names_of, sides_of

_ONE_OF_A_KIND = (Item.TWO, Item.TEN, Item.MOST_CARDS)


def draw_score_sheet(info: TableInfo, view: Observation, number: int) -> SafeString:
    """A finished round, or for the number after the last of them, the round in play so far."""
    done = view.finished_rounds[number] if number < len(view.finished_rounds) else None
    scores: tuple[SideScore, ...] = done.sides if done else view.scores
    earlier = [score.sides for score in view.finished_rounds[:number]]
    lines = [{line.item: line for line in score.lines} for score in scores]
    names = [names_of(info, side) for side in sides_of(info)]
    return render(
        "score_sheet",
        number=number + 1,
        done=done,
        names=names,
        scores=scores,
        rows=[
            {
                "label": naming.ITEM_NAMES[item],
                "counted": item not in _ONE_OF_A_KIND,
                "lines": [own.get(item) for own in lines],
            }
            for item in Item
            if any(item in own for own in lines)
        ],
        totals=[sum(sides[side].points for sides in (*earlier, scores)) for side in range(len(scores))],
        leftover_to=names[done.leftover_side] if done and done.leftover and done.leftover_side is not None else "",
    )
