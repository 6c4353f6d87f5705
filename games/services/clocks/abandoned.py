"""Calls off matches with no clock that everyone walked away from. House matches and waits have rules of their own."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.errors import UnknownRulesError
from games.models import EndReason, Match, Seat, Status
from games.services.matches.ending import end_match
from games.services.matches.loading import locked

ABANDONED_AFTER = timedelta(days=3)
MOST_AT_ONCE = 50


def _abandoned(now: datetime) -> QuerySet[Match]:
    came_lately = Q(away_since=None) | Q(away_since__gt=now - ABANDONED_AFTER)
    attended = Seat.objects.filter(came_lately, match=OuterRef("pk"), user__isnull=False, left_why="")
    return Match.objects.filter(~Exists(attended), status=Status.PLAYING, pace=0, days=0, rated=False, waits_until=None)


def end_abandoned_matches(now: datetime) -> None:
    for match_id in list(_abandoned(now).values_list("id", flat=True)[:MOST_AT_ONCE]):
        with suppress(UnknownRulesError), locked(match_id) as table:
            if _abandoned(now).filter(pk=match_id).exists():
                end_match(table, EndReason.ABANDONED, now)
