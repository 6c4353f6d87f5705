"""Calls off matches with no clock that everyone walked away from. House matches and waits have rules of their own."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import EndReason, Match, Seat, Status
from games.services.matches.ending import end_match
from games.services.matches.sweeps import sweep
from games.services.matches.table import Table

ABANDONED_AFTER = timedelta(days=3)


def _abandoned(now: datetime) -> QuerySet[Match]:
    came_lately = Q(away_since=None) | Q(away_since__gt=now - ABANDONED_AFTER)
    attended = Seat.objects.filter(came_lately, match=OuterRef("pk"), user__isnull=False, left_why="")
    return Match.objects.filter(~Exists(attended), status=Status.PLAYING, pace=0, days=0, rated=False, waits_until=None)


def end_abandoned_matches(now: datetime) -> None:
    def end(table: Table) -> None:
        if _abandoned(now).filter(pk=table.id).exists():
            end_match(table, EndReason.ABANDONED, now)

    sweep(_abandoned(now).values_list("id", flat=True), end)
