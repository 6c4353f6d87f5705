"""The shared heartbeat. A gap in it is an outage, and nobody loses time or a match to an outage."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from basra_site.web.hooks import Hook
from games.models import Match, Presence, Process, Seat, Status
from games.services.matches.loading import lock_all

from . import set_back
from .lost_time import give_back_lost_time, note_running

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=1)
# Under the shortest turn, so that no clock can run out whole inside a gap that goes unnoticed.
OUTAGE = timedelta(seconds=4)
DEAD_AFTER = timedelta(seconds=8)
TIME_TO_RECONNECT = timedelta(seconds=3)
TIME_TO_REGATHER = timedelta(minutes=2)

# Sent with the time when a process starts, stops or comes through a gap, before any clock runs out again.
outage_ended = Hook[datetime]()
# Sent once in a server process, before it takes a request. A subscriber stops it by raising ImproperlyConfigured.
server_starting = Hook[None]()


class Beat(NamedTuple):
    clocks_renewed: bool
    # This process had no row: it is new, or the others took it for dead and dropped its sockets' presence.
    registered: bool


def beat(process_id: UUID, *, alone: bool = False, interrupted: bool = False) -> Beat:
    """Stamp the heartbeat, having first renewed the clocks if there was a gap: a stamp lets others run them.

    `alone` says that no other process can be running, whatever their last stamps say, and `interrupted` that the
    database has failed this one, however briefly. There is no transaction around it all, so that no process
    holds a stamp's lock while it waits for a match's.
    """
    now = timezone.now()
    others = dict(Process.objects.values_list("id", "beat_at"))
    # After a clean stop, no process's stamp is left.
    stamps = [*others.values(), None if process_id in others else set_back.last_known_to_run()]
    if any(set_back.is_ahead(stamp, timezone.now()) for stamp in stamps):
        interrupted |= _follow_the_clock_back()
        now, others = timezone.now(), dict(Process.objects.values_list("id", "beat_at"))
    own = others.pop(process_id, None)
    if own and now - own > DEAD_AFTER:
        gap = (now - own).total_seconds()
        logger.info("No heartbeat for %.0f seconds: an outage, or the server's clock was set forward.", gap)
    all_were_out = interrupted or all(now - stamp > OUTAGE for stamp in filter(None, (own, *others.values())))
    # A process that starts may be replacing one whose players have just been cut off.
    outage = own is None or all_were_out or now - own > OUTAGE
    if outage and (renewed := renew_clocks(Match.objects.all(), now)):
        logger.info("Renewed the clocks of %d matches after an outage or a start.", renewed)
    if outage:
        give_back_lost_time(filter(None, (own, *others.values())), now)
        outage_ended.send(now)

    # If another process has just moved the stamps back, `now` is by the old clock, and would look like a second step.
    row = Process.objects.filter(pk=process_id)
    registered = not (row.filter(beat_at__gte=own or now).update(beat_at=now) or row.exists())
    if registered:
        Process.objects.create(id=process_id, beat_at=now, page_version=settings.STATIC_VERSION)
    for other, stamp in others.items():
        if all_were_out and not alone:
            # It shared the outage, and gets the time to stamp again.
            Process.objects.filter(pk=other).update(beat_at=now)
        elif alone or now - stamp > DEAD_AFTER:
            logger.warning("Process %s has gone; its players are away until they reconnect.", other)
            retire(other)
    return Beat(outage, registered)


@transaction.atomic
def _follow_the_clock_back() -> bool:
    """In one transaction, since a turn that began just after the step is moved too far until it is renewed."""
    if moved := set_back.follow_the_clock_back():
        renew_clocks(Match.objects.all(), timezone.now())
    return moved


def clocks_are_running() -> bool:
    now = timezone.now()
    return Process.objects.filter(beat_at__range=(now - DEAD_AFTER, now + DEAD_AFTER)).exists()


@transaction.atomic
def retire(process_id: UUID) -> None:
    """Forget a process that has stopped. The people it served are away until they reconnect.

    It may have held thousands of sockets, so no table is read. Servers find the new versions by themselves.
    """
    now, presences = timezone.now(), Presence.objects.filter(process_id=process_id)
    served = Match.objects.filter(pk__in=presences.values("match"), status__in=(Status.WAITING, Status.PLAYING))
    lock_all(served)
    elsewhere = Presence.objects.filter(match=OuterRef("match"), user=OuterRef("user")).exclude(process_id=process_id)
    seats = Seat.objects.filter(~Exists(elsewhere), match__in=served, user__isnull=False, away_since=None)
    seats.update(away_since=now)
    served.update(version=F("version") + 1, ready_at=None)
    renew_clocks(served, now)
    presences.delete()
    note_running(Process.objects.filter(pk=process_id).values_list("beat_at", flat=True))
    Process.objects.filter(pk=process_id).delete()
    outage_ended.send(now)


def hold_clocks_of_absent(now: datetime) -> None:
    """While a crowd is reconnecting, anyone who is away may be in it. Renew their clocks before they run out."""
    connected = Presence.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    absent = Seat.objects.filter(~Exists(connected), match=OuterRef("pk"), user__isnull=False, left_why="")
    soon = Match.objects.filter(Exists(absent), due_at__lt=now + OUTAGE)
    renew_clocks_of(list(soon.values_list("id", flat=True)), now)


def renew_clocks_of(match_ids: list[int], now: datetime) -> None:
    if match_ids:
        renew_clocks(Match.objects.filter(pk__in=match_ids), now)


@transaction.atomic
def renew_clocks(matches: QuerySet[Match], now: datetime) -> int:
    """Give each person on turn a whole turn again, and each waiting table time to gather."""
    newer, renewed = F("version") + 1, 0
    on_clock = Q(status=Status.PLAYING, on_clock=True, days=0)
    closing = Q(status=Status.WAITING, expires_at__lt=now + TIME_TO_REGATHER)
    # Time away counts only while there is a table to come back to.
    away = Seat.objects.filter(match__status=Status.PLAYING, match__pace=0, match__days=0, away_since__lt=now)
    # A house match's week would never pass on a site that is restarted now and then. It gets back the lost time.
    away = away.filter(match__rated=False)
    unclocked = Q(status=Status.PLAYING, pk__in=away.values("match"))
    # In one order, so that processes which do this together queue instead of deadlocking.
    held = matches.filter(on_clock | closing | unclocked).order_by("id").select_for_update(no_key=True)

    for pace in set(held.values_list("pace", flat=True)) - {0}:
        fresh = now + TIME_TO_RECONNECT + timedelta(seconds=pace)
        renewed += matches.filter(on_clock, pace=pace, due_at__lt=fresh).update(due_at=fresh, version=newer)
    matches.filter(closing).update(expires_at=now + TIME_TO_REGATHER)
    matches.filter(unclocked).update(version=newer)
    away.filter(match__in=matches).update(away_since=now)
    return renewed
