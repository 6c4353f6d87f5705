"""How a board went: the field, the bots, and where the best result parted from the viewer's."""

from collections import Counter
from datetime import date
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.bots.levels import LEVELS
from games.extension import for_players, open_to_visitors
from games.features.daily import playing, scores
from games.features.daily.models import BOARDS, Attempt, Board
from games.features.daily.origins import is_open_to

from . import lines

BAND = 10


class Band(NamedTuple):
    lowest: int
    highest: int
    results: int
    is_own: bool


def _spread(field: Counter[int], own: int | None) -> list[Band]:
    """The best results first."""
    bands = Counter[int]()
    for result, count in field.items():
        bands[result // BAND] += count
    own_band = None if own is None else own // BAND
    shown = range(min(bands), max(bands) + 1) if bands else range(0)
    return [Band(band * BAND, band * BAND + BAND - 1, bands[band], band == own_band) for band in reversed(shown)]


def _comparison(attempt: Attempt, asked: str) -> dict[str, Any]:
    own, best = lines.line_of(attempt), lines.best_line(attempt.board)
    if not best or best.result <= own.result or not (parted := lines.parting(own, best)):
        return {}
    last = len(own.positions) - 1
    ply = min(max(int(asked), parted), last) if asked.isdecimal() and len(asked) < 5 else parted
    steps = [lines.step_of(line, ply, attempt.board.seat) for line in (own, best)]
    return {"best": best, "parted": parted, "ply": ply, "last_ply": last, "steps": steps}


@require_safe
@never_cache
def board_page(request: HttpRequest, day: date, number: int) -> HttpResponse:
    board, user_id = get_object_or_404(Board.objects.select_related("day"), day=day, number=number), request.user.pk
    if not is_open_to(board, user_id):
        return render(request, "daily/sealed.html", status=403)
    finished = board.attempts.filter(user=user_id or 0, result__isnull=False).order_by("-match")
    own = finished.first()
    context = {"board": board, "own": own, **(_comparison(own, request.GET.get("move", "")) if own else {})}
    if wants_fragment(request) and "move" in request.GET:
        return render(request, "daily/step.html", context)
    field, result = scores.fields_of([board])[board.pk], own.result if own else None
    counted = finished.filter(practice=False).first() if own and own.practice else own
    spread = _spread(field, counted.result if counted else None)
    context |= {
        "percentage": scores.percentage(field, result, not own.practice) if own and result is not None else None,
        "counted": counted,
        "spread": spread,
        "widest": max((band.results for band in spread), default=1),
        "bots": sorted(board.bot_rounds.all(), key=lambda one: LEVELS.index(one.level)),
        "is_today": not board.day.has_ended(),
        "has_next": scores.scored().filter(board__day=day, user=user_id or 0).count() < len(BOARDS),
    }
    return render(request, "daily/field.html" if wants_fragment(request) else "daily/board.html", context)


@require_POST
@open_to_visitors
@for_players
def practise(request: HttpRequest, user: User, day: date, number: int) -> HttpResponse:
    return redirect(playing.practise(get_object_or_404(Board, day=day, number=number), user, timezone.now()))


@require_safe
def board_of_match(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(get_object_or_404(Attempt, match__code=code).board)
