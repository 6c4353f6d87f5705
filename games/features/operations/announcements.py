"""The banner. Each process keeps the announcements in memory, so that a page needs no query for them."""

from collections.abc import Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User

from .models import Announcement

COOKIE = "basra_announcement"
MOST_KEPT = 10

# The newest first.
_kept: list[Announcement] = []


def refresh(now: datetime) -> None:
    global _kept
    running = Announcement.objects.filter(Q(ends_at=None) | Q(ends_at__gt=now))
    _kept = list(running.order_by("-written_at")[:MOST_KEPT])


def refresh_after_deletion(_user: User) -> None:
    """One may have named the player. Other processes follow at their next refresh."""
    transaction.on_commit(lambda: refresh(timezone.now()))


def current(now: datetime) -> Announcement | None:
    """The newest one that has not ended."""
    return next((one for one in _kept if not one.has_ended(now)), None)


def read_stamp(text: str) -> int:
    """0 for anything but an announcement's stamp."""
    return int(text) if text.isdecimal() and len(text) <= 15 else 0


def closed_stamp(request: HttpRequest) -> int:
    return read_stamp(request.COOKIES.get(COOKIE, ""))


def context(request: HttpRequest) -> Iterator[dict[str, Announcement]]:
    if (shown := current(timezone.now())) and shown.stamp > closed_stamp(request):
        yield {"announcement": shown}
