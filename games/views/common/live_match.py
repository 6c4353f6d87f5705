"""Gives every page the way back to the viewer's live match, or to a family's table that they have just left."""

from datetime import timedelta
from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from accounts.guests import guest_of
from games.services.matches.live_match import match_to_go_back_to
from games.services.matches.waits import LONGEST_WAIT

# After this the others have gone too, and the home page's list of tables is reminder enough.
FRESH_WAIT = timedelta(hours=1)


def context(request: HttpRequest) -> dict[str, Any]:
    # A function, so that only a whole page runs the query.
    @cache
    def path() -> str:
        user = guest_of(request) or getattr(request, "user", None)
        waits_past = timezone.now() + LONGEST_WAIT - FRESH_WAIT
        match = match_to_go_back_to(user.pk, waits_past) if user and user.is_authenticated else None
        return match.get_absolute_url() if match else ""

    return {"live_match_path": path}
