"""The front page, and its lists as the lobby's socket sends them."""

from typing import Any

from django.conf import settings
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import naming
from games.models import Match, Seat, Status

from .table_form import usual_preset

OPEN_SHOWN, LIVE_SHOWN, OWN_SHOWN = 40, 8, 30


def _with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    seats = Prefetch("seats", Seat.objects.select_related("user").order_by("index"))
    return matches.defer("secret").prefetch_related(seats).order_by("-id")


def _public_tables() -> dict[str, Any]:
    listed = _with_seats(Match.objects.filter(listed=True))
    waiting = listed.filter(status=Status.WAITING)[: 2 * OPEN_SHOWN]
    return {
        "open_tables": [match for match in waiting if len(match.seats.all()) < match.players][:OPEN_SHOWN],
        # A match with no clock may lie untouched for days, which is nothing to watch.
        "live_tables": list(listed.filter(status=Status.PLAYING, due_at__isnull=False)[:LIVE_SHOWN]),
    }


def _own_tables(user_id: int | None) -> list[Match]:
    if user_id is None:
        return []
    unended = Seat.objects.filter(user_id=user_id, ended_at=None).values("match")
    return list(_with_seats(Match.objects.filter(pk__in=unended))[:OWN_SHOWN])


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = {
        **_public_tables(),
        "own_tables": _own_tables(request.user.pk),
        "levels": naming.LEVEL_NAMES,
        "preset": usual_preset(request.user),
    }
    return render(request, "lobby/page.html", context)


def public_tables_frames() -> dict[str, str]:
    """The shared lists in each language."""
    tables, frames = _public_tables(), {}
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            frames[language] = " ".join(render_to_string("lobby/public_tables.html", tables).split())
    return frames


def own_tables_frame(user_id: int, language: str) -> str:
    with translation.override(language):
        return render_to_string("lobby/own_tables.html", {"own_tables": _own_tables(user_id)})
