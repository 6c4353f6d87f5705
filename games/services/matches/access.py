"""Has waiting tables and open sockets follow, when a fact changes that decides who may sit or watch."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from basra_site.web.hooks import Hook
from games.engine.errors import UnknownRulesError
from games.models import Match, Seat, Status
from games.services import events

from .admission import turned_away
from .changes import announce_lobby
from .loading import locked, read_rows
from .waiting import advance_waiting_table

TOPIC = "access"
SWEEP_SECONDS = 60
_TABLES_A_READ = 200


@dataclass(frozen=True, slots=True)
class AccessChanged(events.Event):
    # Empty if it may concern anyone.
    user_ids: tuple[int, ...]


# Sent with the ids of the people concerned, outside any transaction.
access_changed = Hook[Collection[int]]()


def follow_access(*user_ids: int) -> None:
    """Call this after changing what these people, or with none anyone, may see or sit at, while holding no lock."""
    events.publish(TOPIC, AccessChanged(user_ids))
    if user_ids:
        announce_lobby(user_ids, listed=True)
        theirs = Seat.objects.filter(user__in=user_ids, ended_at=None).values("match")
        _clear_seats(Match.objects.filter(pk__in=theirs))
        access_changed.send(user_ids)


def sweep_waiting_tables(now: datetime) -> None:
    """Finds what `follow_access` was not told of, or did not finish. The deal never waits for this: it checks too."""
    _clear_seats(Match.objects.all())


def _clear_seats(matches: QuerySet[Match]) -> None:
    ids = list(matches.filter(status=Status.WAITING).order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), _TABLES_A_READ):
        for match, seats, _ in read_rows(ids[start : start + _TABLES_A_READ]):
            with suppress(UnknownRulesError):
                if turned_away(match, seats):
                    _advance(match.id)


def _advance(match_id: int) -> None:
    with locked(match_id) as table:
        if table.info.status == Status.WAITING:
            advance_waiting_table(table, timezone.now())
