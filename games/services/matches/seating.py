"""Making a table and deciding who sits where."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from basra_site.web import limits
from games.bots.levels import LEVELS
from games.engine.errors import N_
from games.engine.rules import Rules
from games.models import Match, Presence, Seat, Status
from games.services.refusals import NotAllowedError, RefusedError, TooManyError

from .leaving import take_seat_back
from .loading import load, locked
from .table import Table
from .waiting import advance_waiting_table

# A table closes this long after anyone last sat down. A link may lie in a chat for hours.
LISTED_LIFE = timedelta(minutes=30)
LINK_ONLY_LIFE = timedelta(hours=6)
USUAL_PACE = 30


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules
    pace: int = USUAL_PACE
    rated: bool = False
    listed: bool = True


def new_match(options: Options, now: datetime, **columns: object) -> Match:
    rules = options.rules
    columns.setdefault("expires_at", _expiry(options.listed, now))
    return Match.objects.create(
        preset=rules.preset.name,
        players=rules.players,
        teams=rules.teams,
        jokers=rules.jokers,
        target=rules.target,
        pace=options.pace,
        listed=options.listed,
        wants_rated=options.rated,
        created_at=now,
        **columns,
    )


def _expiry(listed: bool, now: datetime) -> datetime:
    return now + (LISTED_LIFE if listed else LINK_ONLY_LIFE)


def rotated(seat: Seat, players: int) -> int:
    """In a rematch everyone moves one seat on, so the lead changes and partners still face each other."""
    return (seat.index + 1) % players


def check_may_open(user: User) -> None:
    waiting = Seat.objects.filter(user=user, ended_at=None, match__status=Status.WAITING, match__host=user)
    if limits.reached(waiting.count(), limits.OPEN_TABLES):
        raise TooManyError(
            N_("you have %(most)s tables waiting already; leave one of them first"), most=limits.OPEN_TABLES
        )
    if not limits.allow(limits.NEW_TABLES, user.pk):
        raise TooManyError(N_("you have made many tables just now; wait a few minutes"))


@transaction.atomic
def make_table(host: User, options: Options, bots: str = "") -> Table:
    """A new table with its host in the first seat, and bots of this level, if any, in the others."""
    check_may_open(host)
    now = timezone.now()
    match = new_match(options, now, host=host)
    seats = [Seat(match=match, index=0, user=host, away_since=now)]
    seats += [Seat(match=match, index=index, bot=bots) for index in range(1, match.players) if bots]
    Seat.objects.bulk_create(seats)
    return advance_waiting_table(load(match.id), now)


def join(match_id: int, user: User, seat: int | None = None) -> Table:
    """Take a seat, move to another, accept a rematch, or take back a seat lost to timeouts."""
    with locked(match_id) as table:
        now, own = timezone.now(), table.info.sitter_for(user.pk)
        if own and table.info.status != Status.WAITING:
            may_return = own.may_return and table.info.status == Status.PLAYING
            return take_seat_back(table, own, now) if may_return else table
        _check_waiting(table)
        # Someone who comes late to a rematch still gets their seat, if it is free, and keeps their wins.
        before = Seat.objects.filter(match__rematch=match_id, user=user).first() if table.info.is_rematch else None
        if own and seat in (None, own.index):
            if not own.invited:
                return table
            seat = own.index
        else:
            seat = _free_seat(table, seat, before)
        connected = Presence.objects.filter(match_id=match_id, user=user).exists()
        columns = {"index": seat, "invited": False, "away_since": None if connected else now}
        if before:
            columns["series_wins"] = before.wins_with_this
        Seat.objects.update_or_create(match_id=match_id, user=user, defaults=columns)
        Match.objects.filter(pk=match_id).update(expires_at=_expiry(table.info.listed, now))
        return advance_waiting_table(table, now)


def stand_up(match_id: int, user_id: int) -> Table:
    """Leave before the deal, which costs nothing."""
    with locked(match_id) as table:
        _check_waiting(table)
        removed, _ = Seat.objects.filter(match_id=match_id, user_id=user_id).delete()
        return advance_waiting_table(table, timezone.now()) if removed else table


def add_bots(match_id: int, host_id: int, level: str, seat: int | None = None) -> Table:
    """Seat a bot in this seat, or in every free one."""
    with locked(match_id) as table:
        _check_host(table, host_id)
        if level not in LEVELS:
            raise RefusedError(N_("there is no bot of that level"))
        first = _free_seat(table, seat)
        free = [index for index, sitter in enumerate(table.info.seats) if sitter is None]
        Seat.objects.bulk_create(
            Seat(match_id=match_id, index=index, bot=level) for index in (free if seat is None else [first])
        )
        return advance_waiting_table(table, timezone.now())


def free_seat(match_id: int, host_id: int, seat: int) -> Table:
    with locked(match_id) as table:
        _check_host(table, host_id)
        _check_exists(table, seat)
        Seat.objects.filter(match_id=match_id, index=seat).delete()
        return advance_waiting_table(table, timezone.now())


def swap_seats(match_id: int, host_id: int, seat: int, to: int) -> Table:
    """Move whoever is in one seat to another, changing places with anyone there."""
    with locked(match_id) as table:
        _check_host(table, host_id)
        _check_exists(table, seat)
        _check_exists(table, to)
        # By way of a seat that does not exist, since no two rows may share an index even for a moment.
        aside = table.info.rules.players
        for old, new in ((seat, aside), (to, seat), (aside, to)):
            Seat.objects.filter(match_id=match_id, index=old).update(index=new)
        return advance_waiting_table(table, timezone.now())


def _check_waiting(table: Table) -> None:
    if table.info.has_ended:
        raise RefusedError(N_("this table has closed"))
    if table.info.status != Status.WAITING:
        raise RefusedError(N_("the cards have already been dealt at this table"))


def _check_host(table: Table, user_id: int) -> None:
    if table.info.host_id != user_id:
        raise NotAllowedError(N_("only the host can do that"))
    _check_waiting(table)


def _check_exists(table: Table, seat: int) -> None:
    if not 0 <= seat < table.info.rules.players:
        raise RefusedError(N_("this table has no such seat"))


def _free_seat(table: Table, wanted: int | None, before: Seat | None = None) -> int:
    seats = table.info.seats
    if wanted is None and before and seats[rotated(before, len(seats))] is None:
        return rotated(before, len(seats))
    if wanted is None:
        if None not in seats:
            raise RefusedError(N_("this table is full"))
        return seats.index(None)
    _check_exists(table, wanted)
    if seats[wanted]:
        raise RefusedError(N_("that seat is taken"))
    return wanted
