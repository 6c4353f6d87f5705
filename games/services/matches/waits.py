"""A family's table, which is unrated and by link, waits: for someone whose line has dropped, and during a pause.

While it waits for someone, cards may be played but no clock runs. So it is nobody's live match, and its clock starts
again only once everyone is back and free. `pauses` has what the players can do about it.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from basra_site.web.polls import Poll
from games.models import EndReason, Match, Seat, Status

from . import one_clock, pacing
from .changes import save_table
from .ending import end_match
from .live_match import engagements
from .sweeps import sweep
from .table import Sitter, Table

# From the start of the wait, or from the last card played during it.
LONGEST_WAIT = timedelta(days=3)


def follow(table: Table, now: datetime) -> Table:
    """After any change to a locked table: start or end its wait, and give seats back from the bots that stood in."""
    info = table.info
    if not (info.may_wait and table.on_turn):
        return table
    people = [one for one in info.sitters if one.user_id and not (one.left_why or table.is_out(one))]
    stopped = [one.user_id or 0 for one in people if not one.away_since and (info.waits_until or one.stand_in)]
    busy = one_clock.kept_from_resuming(info, stopped)
    seats = tuple(one and _brought_up_to_date(one, one in people, busy) for one in info.seats)
    after = replace(table, info=replace(info, seats=seats))
    waits_until = (info.waits_until or now + LONGEST_WAIT) if info.pause or after.awaited else None
    changed = [new for old, new in zip(info.seats, seats, strict=True) if new and new != old]
    after = replace(after, info=replace(after.info, waits_until=waits_until))
    due_at, on_clock = pacing.next_due(after, now)
    # A clock that runs, or a bot that is thinking, is not disturbed.
    goes_on = (due_at is None, on_clock) == (table.due_at is None, table.on_clock)
    if goes_on and not changed and waits_until == info.waits_until:
        return table
    for one in changed:
        Seat.objects.filter(match_id=table.id, index=one.index).update(busy=one.busy, stand_in=one.stand_in)
    due = {} if goes_on else {"due_at": due_at, "on_clock": on_clock}
    return save_table(table, lobby=True, waits_until=waits_until, **due)


def _brought_up_to_date(sitter: Sitter, is_playing: bool, busy: Collection[int]) -> Sitter:
    is_busy = sitter.user_id in busy
    return replace(sitter, busy=is_busy, stand_in=is_playing and sitter.stand_in and bool(is_busy or sitter.away_since))


@Poll
def _held_back() -> QuerySet[Seat, tuple[int, int | None]]:
    held = Seat.objects.filter(Q(busy=True) | Q(stand_in=True), away_since=None, match__status=Status.PLAYING)
    return held.values_list("match", "user")


def resume_for_the_free(now: datetime) -> None:
    """Finds those who were held back by another match and no longer are, however that came about."""
    if not (seats := _held_back()):
        return
    engaged = engagements({user_id for _, user_id in seats})
    free = {match_id for match_id, user_id in seats if not any(one.is_live for one in engaged.get(user_id, ()))}
    sweep(sorted(free), lambda table: follow(table, now))


def call_off_overdue(now: datetime) -> None:
    def call_off(table: Table) -> None:
        if table.info.waits_until and table.info.waits_until <= now:
            end_match(table, EndReason.ABANDONED, now)

    sweep(Match.objects.filter(status=Status.PLAYING, waits_until__lte=now).values_list("id", flat=True), call_off)
