"""Sitting down, standing up, and the host's changes to the seats."""

from datetime import datetime

from django.utils import timezone

from accounts.models import User
from games.bots.levels import BOTS
from games.engine.errors import N_
from games.models import Match, Presence, Seat, Status, Vacated
from games.services.refusals import NotAllowedError, RefusedError

from .admission import CLOSED, check_may_sit
from .bot_levels import check_may_seat, company_for
from .leaving import take_seat_back
from .live_match import live_match
from .loading import locked
from .opening import check_guest_has_room
from .origins import Place, check_seat_exists, origin_of, table_life, vacant_seat
from .table import Sitter, Table
from .visibility import sight_of
from .waiting import advance_waiting_table, vacate


def join(match_id: int, user: User, seat: int | None = None, revision: int | None = None) -> Table:
    """Take a seat, move to another, accept an invitation, a rematch or new terms, or take back a seat lost to timeouts.

    `revision` is that of the terms that the player was shown. If they have changed since, the player is asked again.
    """
    with locked(match_id) as table:
        now, own = timezone.now(), table.info.sitter_for(user.pk)
        if own and table.info.status != Status.WAITING:
            may_return = own.may_return and table.info.status == Status.PLAYING
            return take_seat_back(table, own, now) if may_return else table
        if own is None or own.invited:
            check_may_sit(table.info, user.pk, () if table.info.has_ended else table.info.user_ids)
        _check_waiting(table)
        must_agree = _must_agree(table, own, revision)
        if own and seat in (None, own.index):
            if not own.invited and must_agree == own.must_agree:
                return table
            if own.invited and table.info.pace and not table.info.is_rematch and live_match(user.pk):
                raise RefusedError(N_("finish the match that you are playing first"))
            place = Place(own.index, own.series_wins)
        else:
            if user.is_guest and not own:
                _check_guest_may_sit(table, user)
            place = origin_of(table.info).place_for(table, user, seat)
        connected = Presence.objects.filter(match_id=match_id, user=user).exists()
        columns = {
            "index": place.seat,
            "series_wins": place.series_wins,
            "invited": False,
            "must_agree": must_agree,
            "kept_until": None,
            "away_since": None if connected else now,
        }
        Seat.objects.update_or_create(match_id=match_id, user=user, defaults=columns)
        Match.objects.filter(pk=match_id).update(expires_at=now + table_life(table.info.listed, table.info.days))
        return advance_waiting_table(table, now)


def _must_agree(table: Table, own: Sitter | None, revision: int | None) -> bool:
    if revision is None:
        # An invitation can be accepted from a notice, which may be older than the terms.
        return own is not None and own.invited and own.must_agree
    return revision != table.info.revision and (own is None or own.invited or own.must_agree)


def stand_up(match_id: int, user_id: int) -> Table:
    """Leave before the deal, or decline an invitation. It costs nothing."""
    with locked(match_id) as table:
        _check_waiting(sight_of(table.info, user_id).of(table))
        if (own := table.info.sitter_for(user_id)) and own.invited:
            vacate(Match.objects.get(pk=match_id), [user_id], Vacated.DECLINED)
            return advance_waiting_table(table, timezone.now())
        removed, _ = Seat.objects.filter(match_id=match_id, user_id=user_id).delete()
        return advance_waiting_table(table, timezone.now()) if removed else table


def add_bots(match_id: int, host_id: int, level: str, seat: int | None = None, *, mixed: bool = False) -> Table:
    """Seat a bot in this seat, or in every free one. If `mixed`, others come in place of a regular who has a seat."""
    with locked(match_id) as table:
        check_host(table, host_id)
        if level not in BOTS:
            raise RefusedError(N_("there is no bot of that level"))
        check_may_seat(level)
        first = vacant_seat(table, seat)
        free = [index for index, sitter in enumerate(table.info.seats) if sitter is None]
        seated = [sitter.bot for sitter in table.info.sitters]
        bots = iter(company_for(level, seated) if mixed else ())
        Seat.objects.bulk_create(
            Seat(match_id=match_id, index=index, bot=next(bots, level)) for index in (free if seat is None else [first])
        )
        return advance_waiting_table(table, timezone.now())


def free_seat(match_id: int, host_id: int, seat: int) -> Table:
    with locked(match_id) as table:
        check_host(table, host_id)
        check_seat_exists(table, seat)
        sitter = table.info.seats[seat]
        if sitter and sitter.user_id not in (None, host_id):
            vacate(Match.objects.get(pk=match_id), [sitter.user_id], Vacated.REMOVED)
        else:
            Seat.objects.filter(match_id=match_id, index=seat).delete()
        return advance_waiting_table(table, timezone.now())


def swap_seats(match_id: int, host_id: int, seat: int, to: int) -> Table:
    """Move whoever is in one seat to another, changing places with anyone there."""
    with locked(match_id) as table:
        check_host(table, host_id)
        check_seat_exists(table, seat)
        check_seat_exists(table, to)
        # It goes through an unused index, since no two rows may share an index even for a moment.
        aside = table.info.rules.players
        for old, new in ((seat, aside), (to, seat), (aside, to)):
            Seat.objects.filter(match_id=match_id, index=old).update(index=new)
        return advance_waiting_table(table, timezone.now())


def _check_guest_may_sit(table: Table, guest: User) -> None:
    if table.info.rated:
        raise NotAllowedError(N_("this match is rated, so it needs an account"))
    check_guest_has_room(guest)


def _check_waiting(table: Table) -> None:
    if table.info.has_ended:
        raise RefusedError(CLOSED)
    if table.info.status != Status.WAITING:
        raise RefusedError(N_("the cards have already been dealt at this table"))


def check_host(table: Table, user_id: int) -> None:
    if table.info.host_id != user_id:
        raise NotAllowedError(N_("only the host can do that"))
    _check_waiting(table)


def keep_seat(table: Table, seat: Seat, now: datetime) -> Table:
    """Adds the seat of someone who is invited to a locked table, which then waits its whole time again."""
    assert seat.user_id and table.info.host_id
    origin_of(table.info).inviting(table.info, table.info.host_id, seat.user_id)
    check_may_sit(table.info, seat.user_id, table.info.user_ids)
    seat.match_id = table.id
    seat.save()
    Match.objects.filter(pk=table.id).update(expires_at=now + table_life(table.info.listed, table.info.days))
    return advance_waiting_table(table, now)
