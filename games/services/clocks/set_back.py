"""When the server's clock is set back, moves every stored deadline back with it, so that each is as near as it was.

A clock that is set forward leaves a gap in the heartbeat, which is an outage like any other.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Model, Q, QuerySet
from django.utils import timezone

from basra_site.web.hooks import Hook
from games.models import Match, Process, Seat, Status, Uptime
from games.services.matches.loading import lock_all

logger = logging.getLogger(__name__)

# Machines' clocks differ a little, and a step this small is soon over by itself.
TOLERANCE = timedelta(seconds=3)
# The longest that a process goes on writing deadlines by the new clock before its heartbeat notices.
UNNOTICED_FOR = timedelta(seconds=10)

# Sent once, on one process, with how far the clock went back.
clock_set_back = Hook[timedelta]()


def move_back(model: type[Model], *columns: str) -> Callable[[timedelta], None]:
    """A subscriber to `clock_set_back` for columns that hold a deadline or a lease. What is history stays as it is."""

    def move(step: timedelta) -> None:
        for column in columns:
            model._default_manager.exclude(**{column: None}).update(**{column: F(column) - step})

    return move


def is_ahead(stamp: datetime | None, now: datetime) -> bool:
    return stamp is not None and stamp - now > TOLERANCE


def last_known_to_run() -> datetime | None:
    return Uptime.objects.values_list("until", flat=True).first()


@transaction.atomic
def follow_the_clock_back() -> bool:
    """Whether it moved anything. Of several processes that notice together, only the first still finds a step."""
    live = Match.objects.filter(status__in=(Status.WAITING, Status.PLAYING))
    lock_all(live)
    uptime, _ = Uptime.objects.select_for_update().get_or_create(id=1, defaults={"until": timezone.now()})
    latest = max(uptime.until, Process.objects.aggregate(at=Max("beat_at"))["at"] or uptime.until)
    now = timezone.now()
    if not is_ahead(latest, now):
        return False
    step = latest - now
    _move_matches(live, step, now)
    clock_set_back.send(step)
    Uptime.objects.update(until=now)
    Process.objects.update(beat_at=now)
    seconds = step.total_seconds()
    logger.warning("The server's clock was set back by %.0f seconds, so every deadline was moved with it.", seconds)
    return True


def _move_matches(live: QuerySet[Match], step: timedelta, now: datetime) -> None:
    # A slow turn that began after the step is right already. Shorter clocks are renewed.
    just_begun = Q(pk=None)
    for days in set(live.values_list("days", flat=True)) - {0}:
        whole_turn = now + timedelta(days=days)
        just_begun |= Q(days=days, on_clock=True, due_at__range=(whole_turn - UNNOTICED_FOR, whole_turn))
    moved = {column: F(column) - step for column in ("due_at", "expires_at", "ready_at", "waits_until", "paused_at")}
    live.exclude(just_begun).update(**moved, version=F("version") + 1)
    # Some tables count their wait from when they were opened.
    live.filter(status=Status.WAITING).update(created_at=F("created_at") - step)
    Seat.objects.filter(match__in=live).update(kept_until=F("kept_until") - step, away_since=F("away_since") - step)
