"""A round's itemised score, for the table and the review."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games import naming
from games.engine.rules import Rules
from games.engine.scoring import Item, RoundScore, SideScore

from .rendering import render_frame

_ONE_OF_A_KIND = (Item.TWO, Item.TEN, Item.MOST_CARDS)


def draw_score_sheet(
    rules: Rules,
    number: int,
    names: list[list[str]],
    scores: Sequence[SideScore],
    totals: Sequence[int],
    done: RoundScore | None,
    is_last: bool,
) -> SafeString:
    """`number` counts from 0. The lists have an entry for each side, and `done` is None for a round in play.

    `is_last` says that the match ended with this round.
    """
    lines = [{line.item: line for line in score.lines} for score in scores]
    rows = [
        {
            "label": naming.item_name(item, rules.preset),
            "counted": item not in _ONE_OF_A_KIND,
            "lines": [own.get(item) for own in lines],
        }
        for item in Item
        if any(item in own for own in lines)
    ]
    # Only a tie for the lead keeps a match going past its target.
    plays_on = bool(done) and not is_last and max(totals or [score.points for score in scores]) >= rules.target
    return render_frame(
        "score_sheet",
        number=number + 1,
        names=names,
        scores=scores,
        rows=rows,
        totals=totals,
        done=done,
        is_last=is_last,
        plays_on=plays_on,
    )
