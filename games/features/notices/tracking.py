"""Keeps each table's notices in step with it: in the transaction that changes it, and after a restart."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.engine.errors import UnknownRulesError
from games.extension import Saved, locked
from games.models import Match, Seat, Status

from . import store
from .kinds import known_kinds
from .models import Notice, Subscription
from .tables import TURN, turn_at

REMINDER_BEFORE = timedelta(hours=6)
# After a restart most pages are back by then, and their players need no notice.
TIME_TO_RECONNECT = timedelta(seconds=15)
MOST_AT_ONCE = 50

# The version at which this process last looked at each table that may lack a notice, by its code.
_checked: dict[str, int] = {}


def follow(saved: Saved) -> None:
    kinds = known_kinds()
    found = Notice.objects.filter(match__in=[table.id for table in saved.tables])
    stored = [notice for notice in found if notice.kind in kinds and not kinds[notice.kind].is_news]
    sources = [kind.at_table for kind in kinds.values() if kind.at_table]
    old, new = store.differences(stored, (one for table in saved.tables for source in sources for one in source(table)))
    if saved.only_presence:
        for notice in new:
            # Whoever has just closed the page knows what was on it.
            notice.quiet = True
        # A turn is listed or not by whether its table is open.
        store.refresh_pages(notice for notice in stored if notice.kind == TURN.name)
    if old or new:
        store.replace(old, new)


def _may_lack_a_notice(away_by: datetime) -> QuerySet[Match]:
    """Tables change with no word to `follow` when a process stops, and by a move where every page is open."""
    people = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False, left_why="")
    away = Exists(people.filter(away_since__lte=away_by))
    unclocked = Q(pace=0) & Exists(people.filter(user__in=Subscription.objects.values("user")))
    is_waited_for = Q(on_clock=True) | Exists(people[1:])
    is_told = Exists(Notice.objects.filter(match=OuterRef("pk"), kind=TURN.name, step=OuterRef("ply")))
    in_play = Q(status=Status.PLAYING) & (away | unclocked) & is_waited_for & ~is_told
    return Match.objects.filter(in_play | Q(status=Status.WAITING) & away, status__in=(Status.WAITING, Status.PLAYING))


def _look_at(match_id: int) -> None:
    with suppress(UnknownRulesError), locked(match_id) as table:
        follow(Saved([table], only_presence=False))


def catch_up(now: datetime) -> bool:
    found = list(_may_lack_a_notice(now - TIME_TO_RECONNECT).values_list("pk", "code", "version"))
    for code in _checked.keys() - {code for _, code, _ in found}:
        del _checked[code]
    changed = [(match_id, code, version) for match_id, code, version in found if _checked.get(code) != version]
    for match_id, code, version in changed[:MOST_AT_ONCE]:
        _look_at(match_id)
        _checked[code] = version
    return len(changed) > MOST_AT_ONCE


def catch_up_for(user_id: int, now: datetime) -> None:
    """So that the inbox need not wait for the job."""
    own = _may_lack_a_notice(now).filter(pk__in=Seat.objects.filter(user=user_id, ended_at=None).values("match"))
    for match_id, code, version in list(own.values_list("pk", "code", "version")):
        if _checked.get(code) != version:
            _look_at(match_id)


def remind(now: datetime) -> None:
    """Tell each player whose turn at a slow table is about to run out, once."""
    reminded = Notice.objects.filter(match=OuterRef("pk"), urgent=True)
    soon = Match.objects.filter(~Exists(reminded), on_clock=True, days__gt=0, due_at__lte=now + REMINDER_BEFORE)
    for match_id in list(soon.order_by("due_at").values_list("pk", flat=True)[:MOST_AT_ONCE]):
        with suppress(UnknownRulesError), locked(match_id) as table:
            for notice in turn_at(table) if soon.filter(pk=match_id).exists() else ():
                notice.urgent = True
                store.replace(list(Notice.objects.filter(match=match_id, kind=TURN.name)), [notice])
