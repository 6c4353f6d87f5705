"""The front page, and its lists as the lobby's socket sends them."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import naming
from games.models import Match, Seat, Status
from games.views.common import rendering

from .listings import Listing, draw_listings, newest_listings
from .table_form import usual_preset

OPEN_SHOWN, LIVE_SHOWN, OWN_SHOWN = 40, 8, 30


def _public_listings() -> dict[str, list[Listing]]:
    listed = Match.objects.filter(listed=True)
    waiting = newest_listings(listed.filter(status=Status.WAITING), 2 * OPEN_SHOWN)
    return {
        "open": [listing for listing in waiting if len(listing.sitters) < listing.rules.players][:OPEN_SHOWN],
        # A match with no clock may lie untouched for days, which is nothing to watch.
        "live": newest_listings(listed.filter(status=Status.PLAYING, due_at__isnull=False), LIVE_SHOWN),
    }


def _public_tables(lists: dict[str, list[Listing]]) -> SafeString:
    rows = {f"{name}_tables": draw_listings(listings, name) for name, listings in lists.items()}
    return rendering.render("lobby/public_tables", **rows)


def _own_tables(user_id: int) -> SafeString:
    unended = Seat.objects.filter(user_id=user_id, ended_at=None).values("match")
    listings = newest_listings(Match.objects.filter(pk__in=unended), OWN_SHOWN)
    return rendering.render("lobby/own_tables", own_tables=draw_listings(listings, "own"))


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = {
        "public_tables": _public_tables(_public_listings()),
        "own_tables": _own_tables(request.user.pk) if request.user.pk else "",
        "levels": naming.LEVEL_NAMES,
        "preset": usual_preset(request.user),
    }
    return render(request, "lobby/page.html", context)


def public_tables_frames() -> dict[str, str]:
    """The shared lists in each language."""
    lists, frames = _public_listings(), dict[str, str]()
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            frames[language] = _public_tables(lists)
    return frames


def own_tables_frame(user_id: int, language: str) -> str:
    with translation.override(language):
        return _own_tables(user_id)
