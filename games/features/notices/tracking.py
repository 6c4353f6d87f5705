"""Keeps each table's notices in step with it, in the transaction that changes it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from games.engine.errors import UnknownRulesError
from games.extension import MatchEnd, Saved, Table, TableInfo, locked, origin_of
from games.models import Match, Status, Vacated

from . import store
from .models import NEWS, Kind, Notice

REMINDER_BEFORE = timedelta(hours=6)
NEWS_KEPT_FOR = timedelta(days=7)
MOST_AT_ONCE = 50


class Summoning:
    """For an origin that seats people without asking them."""

    # The notice that calls them to the table.
    summons = Kind.TABLE


def _before_deal(info: TableInfo) -> Iterator[Notice]:
    people = [sitter for sitter in info.sitters if sitter.user_id]
    seated = sum(not sitter.invited for sitter in people)
    for sitter in people:
        notice = Notice(user_id=sitter.user_id or 0, match_id=info.id)
        if sitter.invited:
            notice.kind = Kind.REMATCH if info.is_rematch else Kind.CHALLENGE
        elif sitter.away_since and isinstance(origin := origin_of(info), Summoning):
            notice.kind = origin.summons
        # Someone with no seed has only just sat down, and their page is on its way.
        elif sitter.away_since and seated > 1 and (sitter.has_seed or sitter.user_id == info.host_id):
            notice.kind, notice.step = Kind.TABLE, seated
        else:
            continue
        yield notice


def _turn(table: Table) -> Notice | None:
    sitter = table.on_turn
    if not (sitter and sitter.user_id and sitter.away_since) or sitter.played_by:
        return None
    # Bots with no clock can wait.
    if len(table.info.user_ids) == 1 and not table.on_clock:
        return None
    return Notice(user_id=sitter.user_id, match_id=table.id, kind=Kind.TURN, step=table.ply)


def _wanted(table: Table) -> list[Notice]:
    if table.info.status == Status.WAITING:
        return list(_before_deal(table.info))
    return [notice] if (notice := _turn(table)) else []


def _key(notice: Notice) -> tuple[int, int, str]:
    return notice.user_id, notice.match_id, notice.kind


def follow(saved: Saved) -> None:
    found = Notice.objects.filter(match__in=[table.id for table in saved.tables])
    stored = {_key(notice): notice for notice in found if notice.kind not in NEWS}
    new = []
    for notice in (notice for table in saved.tables for notice in _wanted(table)):
        if (old := stored.get(_key(notice))) and old.step >= notice.step:
            del stored[_key(notice)]
        else:
            # Whoever has just closed the page knows what was on it.
            notice.quiet = saved.only_presence
            new.append(notice)
    if stored or new:
        store.replace(stored.values(), new)


def tell_the_absent(end: MatchEnd) -> None:
    info = end.table.info
    if end.table.game and info.days:
        kind = Kind.RESULT
    elif not end.table.game and Vacated.DECLINED in info.vacated.values() and info.rules.players == 2:
        kind = Kind.DECLINED
    else:
        return
    absent = [seat.user for seat in end.seats if seat.user and seat.user.is_active and seat.away_since]
    store.replace((), [Notice(user=user, match_id=info.id, kind=kind) for user in absent])


def remind(now: datetime) -> None:
    """Tell each player whose turn at a slow table is about to run out, once."""
    reminded = Notice.objects.filter(match=OuterRef("pk"), urgent=True)
    soon = Match.objects.filter(~Exists(reminded), on_clock=True, days__gt=0, due_at__lte=now + REMINDER_BEFORE)
    for match_id in list(soon.order_by("due_at").values_list("pk", flat=True)[:MOST_AT_ONCE]):
        with suppress(UnknownRulesError), locked(match_id) as table:
            if (notice := _turn(table)) and soon.filter(pk=match_id).exists():
                notice.urgent = True
                store.replace(list(Notice.objects.filter(match=match_id, kind=Kind.TURN)), [notice])


def clear_news_of(user_id: int, match_id: int) -> None:
    store.replace(list(Notice.objects.filter(user=user_id, match=match_id, kind__in=NEWS)), ())


def clear_old_news(now: datetime) -> None:
    store.replace(list(Notice.objects.filter(kind__in=NEWS, created_at__lt=now - NEWS_KEPT_FOR)[:500]), ())
