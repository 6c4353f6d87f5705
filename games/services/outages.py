"""The shared heartbeat. A gap in it is an outage, and nobody loses time or a match to an outage."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from games.models import Match, Presence, Process, Seat, Status

from .loading import locked
from .presence import update_seats

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=1)
# Under the shortest turn, so that no clock can run out whole inside a gap that goes unnoticed.
OUTAGE = timedelta(seconds=4)
DEAD_AFTER = timedelta(seconds=8)
TIME_TO_RECONNECT = timedelta(seconds=3)
TIME_TO_REGATHER = timedelta(minutes=2)


class Beat(NamedTuple):
    clocks_renewed: bool
    # This process had no row: it is new, or the others took it for dead and dropped its sockets' presence.
    registered: bool


def beat(process_id: UUID, *, alone: bool = False) -> Beat:
    """Stamp the heartbeat. `alone` says that no other process can be running, whatever their last stamps say."""
    with transaction.atomic():
        now = timezone.now()
        latest = Process.objects.aggregate(latest=Max("beat_at"))["latest"]
        registered = not Process.objects.filter(pk=process_id).update(beat_at=now)
        if registered:
            Process.objects.create(id=process_id, beat_at=now)
        # A process that starts may be replacing one whose players have just been cut off.
        outage = registered or now - latest > OUTAGE
        if outage:
            if renewed := renew_clocks(Match.objects.all(), now):
                logger.info("Renewed the clocks of %d matches after an outage or a start.", renewed)
            # Processes that shared the outage get the time to stamp again.
            Process.objects.update(beat_at=now)
    others = Process.objects.exclude(pk=process_id)
    for dead in others if alone else others.filter(beat_at__lt=now - DEAD_AFTER):
        retire(dead.pk)
    return Beat(outage, registered)


def clocks_are_running() -> bool:
    return Process.objects.filter(beat_at__gt=timezone.now() - DEAD_AFTER).exists()


def retire(process_id: UUID) -> None:
    """Forget a process that has stopped. The people it served are away until they reconnect."""
    presences = Presence.objects.filter(process_id=process_id)
    for match_id in set(presences.exclude(match=None).values_list("match", flat=True)):
        try:
            with locked(match_id) as table:
                presences.filter(match_id=match_id).delete()
                update_seats(table)
                renew_clocks(Match.objects.filter(pk=match_id), timezone.now())
        except (LookupError, ValueError):
            logger.exception("Match %d cannot be read; its presence is dropped as it is.", match_id)
    Process.objects.filter(pk=process_id).delete()


def renew_clocks(matches: QuerySet[Match], now: datetime) -> int:
    """Give each person on turn a whole turn again, and each waiting table time to gather."""
    newer, renewed = F("version") + 1, 0
    on_clock = matches.filter(status=Status.PLAYING, on_clock=True)
    for pace in set(on_clock.values_list("pace", flat=True)):
        fresh = now + TIME_TO_RECONNECT + timedelta(seconds=pace)
        renewed += on_clock.filter(pace=pace, due_at__lt=fresh).update(due_at=fresh, version=newer)

    closing = matches.filter(status=Status.WAITING, expires_at__lt=now + TIME_TO_REGATHER)
    closing.update(expires_at=now + TIME_TO_REGATHER)

    # Time away counts only while there is a table to come back to.
    unclocked = matches.filter(status=Status.PLAYING, pace=0, seats__away_since__lt=now)
    ids = list(unclocked.values_list("id", flat=True))
    Match.objects.filter(pk__in=ids).update(version=newer)
    Seat.objects.filter(match__in=ids, away_since__lt=now).update(away_since=now)
    return renewed
