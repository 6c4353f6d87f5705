"""Gives the time for which the site was down back to slow tables, tables that wait, and warned house players."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from games.models import Match, Seat, Status, Uptime
from games.services.matches.house import HOUSE_MATCHES, LONGEST_AWAY
from games.services.matches.loading import lock_all

# A shorter gap is only the pause between two heartbeats.
SHORTEST_LOSS = timedelta(seconds=2)


def note_running(stamps: Iterable[datetime]) -> None:
    """Keep a process's last heartbeat before its row goes."""
    for stamp in stamps:
        Uptime.objects.bulk_create([Uptime(id=1, until=stamp)], ignore_conflicts=True)
        Uptime.objects.filter(until__lt=stamp).update(until=stamp)


@transaction.atomic
def give_back_lost_time(stamps: Iterable[datetime], now: datetime) -> None:
    """`stamps` are the processes' last heartbeats. Of several that come back together, only the first finds a gap."""
    running = Match.objects.filter(status=Status.PLAYING, on_clock=True, days__gt=0)
    warned_away = Seat.objects.filter(match=OuterRef("pk"), away_since__lte=OuterRef("expires_at") - LONGEST_AWAY)
    warned = Match.objects.filter(HOUSE_MATCHES, Exists(warned_away), status=Status.PLAYING)
    waiting = Match.objects.filter(status=Status.PLAYING, waits_until__isnull=False)
    lock_all(running | warned | waiting)
    last_seen = max([*stamps, *Uptime.objects.values_list("until", flat=True)], default=now)
    if now - last_seen > SHORTEST_LOSS:
        running.update(due_at=F("due_at") + (now - last_seen), version=F("version") + 1)
        warned.update(expires_at=F("expires_at") + (now - last_seen), version=F("version") + 1)
        waiting.update(waits_until=F("waits_until") + (now - last_seen), version=F("version") + 1)
    note_running([now])
