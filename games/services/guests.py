"""A guest's seats when they sign up or sign in, and clearing away guests who never return."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from basra_site.web.hooks import Hook
from games.engine.errors import UnknownRulesError
from games.models import Match, Seat, Status
from games.services.account_changes import leave_for_good
from games.services.matches import sql, waits
from games.services.matches.blocks import blockers_of
from games.services.matches.changes import SessionsChanged, announce, save_table
from games.services.matches.leaving import resign
from games.services.matches.loading import locked
from games.services.matches.one_clock import may_take_over
from games.services.matches.table import Table
from games.services.matches.waiting import advance_waiting_table
from games.services.ratings.careers import recounting

KEPT_FOR = timedelta(days=30)
MOST_CLEARED_AT_ONCE = MOST_HANDED_OVER_AT_ONCE = 50


class HandOver(NamedTuple):
    match_id: int
    user: User


# A guest's seat has gone to their account.
seat_handed_over = Hook[HandOver]()


def hand_over_seats(guest: User, user: User) -> bool:
    """Give the guest's matches to the account, and redraw them. After a sign-up, the two are one row.

    Says whether a match had to be resigned because the account has a clock running in another.
    """
    clashed = False
    for match_id in list(Seat.objects.filter(user=guest, ended_at=None).values_list("match", flat=True)):
        with suppress(UnknownRulesError), locked(match_id) as table:
            if _is_second_clock(table, guest, user):
                table, clashed = resign(match_id, guest.pk, for_good=True), True
            if table.info.has_ended:
                continue
            seat, now = Seat.objects.filter(match=match_id, user=guest), timezone.now()
            if table.info.sitter_for(user.pk) is None and not blockers_of(user.pk, table.info.user_ids):
                seat.update(user=user, away_since=now)
                Match.objects.filter(pk=match_id, host=guest).update(host=user)
                seat_handed_over.send(HandOver(match_id, user))
            elif guest != user and table.info.status == Status.WAITING:
                # The account has a seat here already, or may not sit here.
                seat.delete()
            if table.info.status == Status.WAITING:
                advance_waiting_table(table, now)
            else:
                waits.follow(save_table(table, lobby=True), now)
    if guest != user:
        _hand_over_ended(guest, user)
        # Nobody should wait for a seat that could not be handed over.
        leave_for_good(guest)
    announce(SessionsChanged(guest.pk))
    return clashed


def _is_second_clock(table: Table, guest: User, user: User) -> bool:
    if table.info.may_wait:
        # It waits until the account is at the table, and free.
        return False
    sitter = table.info.sitter_for(guest.pk)
    is_playing = table.on_turn and sitter and not (sitter.left_why or table.is_out(sitter))
    return bool(is_playing) and not table.info.sitter_for(user.pk) and not may_take_over(table.info, user.pk)


def _hand_over_ended(guest: User, user: User) -> None:
    """A match in which both sat stays the guest's, since nobody has two seats."""
    beside = Seat.objects.filter(match=OuterRef("match"), user=user)
    ended = Seat.objects.filter(~Exists(beside), user=guest, ended_at__isnull=False).values_list("match", flat=True)
    while batch := list(ended.order_by("match")[:MOST_HANDED_OVER_AT_ONCE]):
        with transaction.atomic():
            sql.lock_matches(batch)
            # Read again under the lock, in case the form was sent twice.
            match_ids = list(ended.filter(match__in=batch))
            with recounting(match_ids):
                Seat.objects.filter(match__in=match_ids, user=guest).update(user=user)
                Match.objects.filter(pk__in=match_ids, host=guest).update(host=user)
                Match.objects.filter(pk__in=match_ids).update(version=F("version") + 1)
            for match_id in match_ids:
                seat_handed_over.send(HandOver(match_id, user))


def _gone(now: datetime) -> QuerySet[User]:
    lately = Seat.objects.filter(Q(ended_at=None) | Q(ended_at__gt=now - KEPT_FOR), user=OuterRef("pk"))
    return User.objects.exclude(guest_name="").filter(~Exists(lately), date_joined__lt=now - KEPT_FOR)


def clear_guests(now: datetime) -> None:
    """One who played becomes a former player, as a deleted account does. One who never did leaves no row."""
    for user_id in list(_gone(now).values_list("pk", flat=True)[:MOST_CLEARED_AT_ONCE]):
        with transaction.atomic():
            for guest in _gone(now).select_for_update().filter(pk=user_id):
                has_played = guest.seats.exists()
                delete_account(guest)
                if not has_played:
                    Match.objects.filter(host=guest).update(host=None)
                    # Not `guest.delete()`, which would take the id from those who hear of it after the commit.
                    User.objects.filter(pk=user_id).delete()
