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
from games.services.matches.origins import offer_origins
from games.views.common import rendering

from .listings import Listing, draw_listings, newest_listings
from .table_form import usual_preset

OPEN_SHOWN, LIVE_SHOWN, OWN_SHOWN = 40, 8, 30


def _public_listings() -> dict[str, list[Listing]]:
    listed = Match.objects.filter(listed=True)
    # A rematch's free seat is for the people whom its players know.
    waiting = newest_listings(listed.filter(status=Status.WAITING).exclude(origin__in=offer_origins()), 2 * OPEN_SHOWN)
    return {
        "open": [listing for listing in waiting if len(listing.sitters) < listing.rules.players][:OPEN_SHOWN],
        # A match with no clock may lie untouched for days, which is nothing to watch.
        "live": newest_listings(listed.filter(status=Status.PLAYING, due_at__isnull=False), LIVE_SHOWN),
    }


def _public_tables(lists: dict[str, list[Listing]]) -> SafeString:
    rows = {f"{name}_tables": draw_listings(listings, name) for name, listings in lists.items()}
    return rendering.render("lobby/public_tables", **rows)


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = {
        "public_tables": _public_tables(_public_listings()),
        "own_tables": own_tables_frame(request.user.pk, translation.get_language()) if request.user.pk else "",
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


def own_tables_frames(readers: list[tuple[int, str]]) -> list[str]:
    """For each player and language, the list of that player's matches."""
    seats = Seat.objects.filter(user__in=[user_id for user_id, _ in readers], ended_at=None)
    own = set(seats.values_list("user", "match__code"))
    listings = newest_listings(Match.objects.filter(pk__in=seats.values("match")), len(own)) if own else []
    frames: list[str] = []
    for user_id, language in readers:
        with translation.override(language):
            rows = draw_listings([one for one in listings if (user_id, one.code) in own][:OWN_SHOWN], "own")
            frames.append(rendering.render("lobby/own_tables", own_tables=rows))
    return frames


def own_tables_frame(user_id: int, language: str) -> str:
    return own_tables_frames([(user_id, language)])[0]
