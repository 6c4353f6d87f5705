"""Gives every page the way back to the viewer's live match."""

from functools import cache
from typing import Any

from django.http import HttpRequest

from accounts.guests import guest_of
from games.services.matches.live_match import live_match


def context(request: HttpRequest) -> dict[str, Any]:
    # A function, so that only a whole page runs the query.
    @cache
    def path() -> str:
        user = guest_of(request) or getattr(request, "user", None)
        match = live_match(user.pk) if user and user.is_authenticated else None
        return match.get_absolute_url() if match else ""

    return {"live_match_path": path}
