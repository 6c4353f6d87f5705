"""Finds who a new socket is and which match it asks for."""

from typing import NamedTuple

from django.conf import settings

from games.services.matches import presence, sql

from .batches import Batcher
from .viewer import Scope, Viewer, identify_all


class Caller(NamedTuple):
    viewer: Viewer
    # None if the address names no match.
    match_id: int | None
    # That the player already has, on all processes.
    sockets: int


def _look_up(scopes: list[Scope]) -> list[Caller]:
    viewers = identify_all(scopes)
    codes = [scope["url_route"]["kwargs"].get("code", "") for scope in scopes]
    match_ids = sql.match_ids([code for code in codes if code])
    counted = [viewer.user_id for viewer in viewers if viewer.user_id and settings.RATE_LIMITS]
    sockets = presence.open_sockets_of(counted)
    return [
        Caller(viewer, match_ids.get(code), sockets.get(viewer.user_id or 0, 0))
        for viewer, code in zip(viewers, codes, strict=True)
    ]


# Its batches are large, since it is cheap and a page cannot be told to wait until its socket is accepted.
callers = Batcher(_look_up, largest=200)
