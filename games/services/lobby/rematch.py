"""Playing again with the same people."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine.errors import N_, UnknownRulesError
from games.models import Match, Seat, Status, Vacated
from games.services.matches.admission import check_may_offer
from games.services.matches.blocks import blockers_of
from games.services.matches.changes import save_table
from games.services.matches.loading import locked
from games.services.matches.opening import check_may_open, open_match
from games.services.matches.origins import Origin, Place, origin_named, origin_of, table_life, vacant_seat
from games.services.matches.seating import join
from games.services.matches.table import Table
from games.services.matches.terms import terms_of
from games.services.matches.waiting import vacate
from games.services.refusals import NotAllowedError, RefusedError

REMATCH_WAIT = timedelta(seconds=45)
NOBODY_LEFT = N_("nobody from this match is left to ask for a rematch")


class Rematch(Origin):
    """The last match's players are invited. A seat that is not taken up in time opens to anyone with the link."""

    name = "rematch"
    is_offer = True
    # A refusal would tell the host of the block.
    invites_blockers = True

    def place_for(self, table: Table, user: User, wanted: int | None) -> Place:
        """A player who comes late still gets their seat, if it is free, and keeps their wins."""
        before = Seat.objects.filter(match__rematch=table.id, user=user).select_related("match").first()
        if before is None:
            return super().place_for(table, user, wanted)
        own = before.index_in_rematch
        seat = own if wanted is None and table.info.seats[own] is None else vacant_seat(table, wanted)
        return Place(seat, before.wins_with_this)

    def no_show_deadline(self, match: Match, seats: Sequence[Seat]) -> datetime:
        if match.days:
            return super().no_show_deadline(match, seats)
        if any(seat.invited for seat in seats):
            return match.created_at + REMATCH_WAIT
        expiry = super().no_show_deadline(match, seats)
        if len(seats) == match.players and (gone := [seat.away_since for seat in seats if seat.away_since]):
            # Everyone has accepted, but someone has closed the page since.
            last_accepted = expiry - table_life(match.listed)
            return max(last_accepted, min(gone)) + REMATCH_WAIT
        return expiry

    def without_no_shows(self, match: Match, seats: list[Seat], now: datetime) -> list[Seat] | None:
        missing = [seat for seat in seats if seat.invited] or [seat for seat in seats if seat.away_since]
        vacate(match, [seat.user_id for seat in missing], Vacated.LAPSED)
        staying = [seat for seat in seats if seat not in missing]
        return staying if now < self.no_show_deadline(match, staying) else None

    def stopped_waiting(self, match: Match) -> None:
        if previous := match.rematch_of_id:
            # The old table shows the offer. It is locked after the commit, since `rematch` locks it before this one.
            transaction.on_commit(lambda: _redraw(previous), robust=True)

    def turned_someone_away(self, match: Match) -> None:
        self.stopped_waiting(match)


REMATCH = Rematch()


def rematch(match_id: int, user: User) -> Table:
    """Offer a rematch, or accept the one on offer; either way, give the new table."""
    match_id = _latest_of_series(match_id, user)
    with locked(match_id) as ended:
        if ended.info.sitter_for(user.pk) is None:
            raise NotAllowedError(N_("only the players of a match can ask for a rematch"))
        if not ended.info.has_ended:
            raise RefusedError(N_("the match has not ended yet"))
        if origin_of(ended.info).event_route:
            raise RefusedError(N_("this kind of match has no rematch"))
        if ended.info.others_are_gone(user.pk):
            raise RefusedError(NOBODY_LEFT)
        offered = Match.objects.filter(rematch_of=match_id).first()
        if offered and _has_room_for(offered, user):
            return join(offered.id, user)
        if offered:
            offered.rematch_of = None
            offered.save(update_fields=["rematch_of"])
        table = _offer(Match.objects.get(pk=match_id), user)
        save_table(ended)
        return table


def _latest_of_series(match_id: int, user: User) -> int:
    """From an old result, the series goes on after its last match, with the wins so far."""
    people = set(Seat.objects.filter(match_id=match_id).values_list("user", flat=True))
    while user.pk in people:
        later = list(
            Seat.objects.filter(match__rematch_of=match_id).exclude(ended_at=None).values_list("match", "user")
        )
        if {user_id for _, user_id in later} != people:
            break
        match_id = later[0][0]
    return match_id


def _has_room_for(offered: Match, user: User) -> bool:
    sitters = list(offered.seats.values_list("user", flat=True))
    has_room = offered.status == Status.WAITING and len(sitters) < offered.players
    if offered.has_ended or user.pk in sitters:
        return not offered.has_ended
    return has_room and not blockers_of(user.pk, list(filter(None, sitters)))


def _offer(previous: Match, host: User) -> Table:
    origin, people = origin_of(previous), list(filter(None, previous.seats.values_list("user", flat=True)))
    check_may_offer(previous, host.pk, people)
    barred = {str(user_id): Vacated.BARRED for user_id in people if origin.why_no_seat(previous, user_id)}
    seats = [
        Seat(
            index=seat.index_in_rematch,
            user=seat.user,
            bot=seat.bot,
            invited=seat.user not in (None, host),
            series_wins=seat.wins_with_this,
        )
        for seat in previous.seats.select_related("user")
        if seat.user is None or (seat.user.is_active and str(seat.user_id) not in barred)
    ]
    if len(people) > 1 and not any(seat.invited for seat in seats):
        raise RefusedError(NOBODY_LEFT)
    check_may_open(host)
    columns = {"host": host, "rematch_of": previous, "public_if_rated": previous.public_if_rated, "vacated": barred}
    table = open_match(origin_named(origin.rematch_origin), terms_of(previous), seats, timezone.now(), **columns)
    origin.rematched(previous.id, table.id)
    return table


def redraw_offers(user_ids: Collection[int]) -> None:
    """After a block or its end, since a result shows no offer from across one."""
    waiting = Seat.objects.filter(user__in=user_ids, ended_at=None, match__status=Status.WAITING)
    for match_id in set(filter(None, waiting.values_list("match__rematch_of", flat=True))):
        with suppress(UnknownRulesError):
            _redraw(match_id)


def _redraw(match_id: int) -> None:
    with locked(match_id) as table:
        save_table(table)
