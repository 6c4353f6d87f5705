"""What the home page says of today's deal."""

from functools import partial
from typing import Any, NamedTuple

from django.http import HttpRequest

from basra_site.web.dates import site_date
from games.features.daily import scores
from games.features.daily.models import BOARDS, Attempt


class Progress(NamedTuple):
    finished: int
    # None until all the boards are finished.
    score: float | None


def context(request: HttpRequest) -> list[dict[str, Any]]:
    return [{"daily_progress": partial(_progress, request)}]


def _progress(request: HttpRequest) -> Progress | None:
    """None until the player has begun."""
    if not request.user.pk:
        return None
    own = Attempt.objects.filter(user=request.user.pk, practice=False, board__day=site_date(), board__day__closed=False)
    attempts = list(own.select_related("board"))
    results = {one.board: one.result for one in attempts if one.result is not None}
    if len(results) < len(BOARDS):
        return Progress(len(results), None) if attempts else None
    fields = scores.fields_of(results.keys())
    total = sum(scores.percentage(fields[board.pk], result) for board, result in results.items())
    return Progress(len(results), total / len(BOARDS))
