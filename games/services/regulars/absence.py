"""Ends a house match whose player has been away for a week. They are warned first, by way of `TableInfo.lost_at`."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.bots.regulars import REGULARS
from games.models import Author, EndReason, LeftWhy, Match, Move, Seat, Status
from games.services.matches.changes import save_table
from games.services.matches.ending import end_match
from games.services.matches.house import HOUSE_MATCHES, LONGEST_AWAY
from games.services.matches.leaving import leave
from games.services.matches.sweeps import sweep
from games.services.matches.table import Table
from games.services.workers.pool import workers

WARNED_AFTER = timedelta(days=5)
# If the site was down when the warning was due, the match is kept at least this long after it.
SHORTEST_WARNING = timedelta(days=1)


def _due(now: datetime) -> QuerySet[Match]:
    """Those that need a warning, and those whose time is up."""
    away = Seat.objects.filter(match=OuterRef("pk"), away_since__lte=now - WARNED_AFTER)
    unwarned = away.filter(away_since__gt=OuterRef("expires_at") - LONGEST_AWAY)
    is_due = Exists(unwarned) | Q(Exists(away), expires_at__lte=now)
    found = Match.objects.filter(HOUSE_MATCHES, is_due, status=Status.PLAYING)
    if workers.core.is_lacking:
        # Their players could not go on if they came.
        searching = [regular.id for regular in REGULARS.values() if regular.searches]
        return found.exclude(Exists(Seat.objects.filter(match=OuterRef("pk"), bot__in=searching)))
    return found


def follow_absences(now: datetime) -> bool:
    return sweep(_due(now).order_by("pk").values_list("pk", flat=True), lambda table: _warn_or_end(table, now))


def _warn_or_end(table: Table, now: datetime) -> None:
    if not _due(now).filter(pk=table.id).exists():
        return
    sitter = next(sitter for sitter in table.info.sitters if sitter.user_id)
    assert sitter.away_since is not None
    has_played = Move.objects.filter(match_id=table.id, author=Author.PERSON).exists()
    soonest = now + SHORTEST_WARNING if has_played else now
    ends_at = table.info.lost_at or max(sitter.away_since + LONGEST_AWAY, soonest)
    if now < ends_at:
        save_table(table, expires_at=ends_at)
    elif has_played:
        leave(table, sitter, LeftWhy.TIMEOUT, now)
    else:
        end_match(table, EndReason.ABANDONED, now)
