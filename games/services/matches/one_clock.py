"""Nobody has two clocks of seconds running. Whatever would start one for a person asks here first."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from basra_site.web.polls import Poll
from games.engine.errors import UnknownRulesError
from games.models import Match, Seat, Status

from . import sql
from .live_match import Engagement, engagements, live_match
from .loading import read_rows
from .origins import origin_of
from .table import TableInfo


def note_who_is_busy(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    """Bring a locked, waiting table's `Seat.busy` up to date. Whoever it waited for then gets time to come."""
    busy = _busy(match, seats, engagements(_asked(match, seats)))
    changed = [seat for seat in seats if seat.busy != (seat.user_id in busy)]
    if is_held_up(match, seats) and any(seat.busy for seat in changed):
        match.expires_at = max(match.expires_at or now, now + origin_of(match).time_to_come_when_free(match))
        match.save(update_fields=["expires_at"])
    for seat in changed:
        seat.busy = not seat.busy
        seat.save(update_fields=["busy"])


def is_held_up(match: Match, seats: Sequence[Seat]) -> bool:
    """Whether everyone has sat down, and someone has another match to finish."""
    return sum(not seat.invited for seat in seats) == match.players and any(seat.busy for seat in seats)


def may_deal(match: Match, seats: Sequence[Seat]) -> bool:
    """If so, no other clock starts for these people until the commit. If not, the table stays due and tries again."""
    people = _asked(match, seats)
    # Waiting for the lock could deadlock, since one transaction may deal several tables.
    return sql.lock_clocks(people, wait=False) and not _busy(match, seats, engagements(people))


def may_take_over(info: TableInfo, user_id: int) -> bool:
    """Whether a person may start playing a seat of this locked match, which is in play."""
    if not info.pace:
        return True
    sql.lock_clocks([user_id], wait=True)
    return live_match(user_id) is None


def kept_from_resuming(info: TableInfo, user_ids: Collection[int]) -> set[int]:
    """Those for whom this locked match's clock may not start again. No other starts for the rest until the commit."""
    if not (info.pace and user_ids):
        return set()
    # As at a deal, nobody waits for the lock. Whoever it is refused for counts as busy, and so is asked about again.
    free = [user_id for user_id in sorted(user_ids) if sql.lock_clocks([user_id], wait=False)]
    engaged = engagements(free)
    elsewhere = {pk for pk, own in engaged.items() if any(one.is_live and one.match_id != info.id for one in own)}
    return (set(user_ids) - set(free)) | elsewhere


@Poll
def _waiting_on_other_matches() -> QuerySet[Seat, tuple[int]]:
    elsewhere = Seat.objects.filter(user=OuterRef("user"), ended_at=None, match__days=0).exclude(pk=OuterRef("pk"))
    waiting = Seat.objects.filter(Q(busy=True) | Exists(elsewhere), match__status=Status.WAITING, match__days=0)
    return waiting.values_list("match")


def wake_tables(now: datetime) -> None:
    """Make each waiting table due at which someone has become busy, or free. It follows from the seats alone, so it
    does not matter how they did, or whether a process has stopped since."""
    tables = read_rows({match_id for (match_id,) in _waiting_on_other_matches()})
    engaged = engagements({seat.user_id for rows in tables for seat in rows.seats if seat.user_id})
    for match, seats, _ in tables:
        with suppress(UnknownRulesError):
            if match.rules and _busy(match, seats, engaged) != {seat.user_id for seat in seats if seat.busy}:
                Match.objects.filter(pk=match.id, version=match.version).update(due_at=now, version=F("version") + 1)


def _asked(match: Match, seats: Iterable[Seat]) -> list[int]:
    """The people who must be free for this table to be dealt."""
    if match.pace or (origin_of(match).comes_first and not match.days):
        return [seat.user_id for seat in seats if seat.user_id and not seat.invited]
    return []


def _busy(match: Match, seats: Iterable[Seat], engaged: Mapping[int, Collection[Engagement]]) -> set[int]:
    comes_first = origin_of(match).comes_first
    # Of two tables that both come first, the older does, so they never wait for each other.
    return {
        user_id
        for user_id in _asked(match, seats)
        if any(other.is_live or not comes_first or other.match_id < match.id for other in engaged.get(user_id, ()))
    }
