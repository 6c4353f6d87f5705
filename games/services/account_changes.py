"""Updates a player's ratings, tables and sockets when their account changes."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.hooks import Visit
from accounts.models import User
from basra_site.web.hooks import Hook, Question
from games.engine.errors import UnknownRulesError
from games.models import Match, Rating, Seat, Seek, Status
from games.services.lobby import seeks
from games.services.matches.changes import SessionsChanged, announce, save_table
from games.services.matches.leaving import resign
from games.services.matches.loading import lock_all, locked
from games.services.matches.seating import stand_up
from games.services.ratings.locks import lock_ratings
from games.services.ratings.updates import is_hidden

from .refusals import RefusedError

_WATCHED = {"password", "is_active", "barred_from_rated", "deleted_at"}
_NAMES = {"username", "guest_name"}

# An account has been banned, deactivated or deleted.
account_closed = Hook[User]()
# An account has been saved as active, which it may have been already.
account_reopened = Hook[User]()
# Asked with the ids of closed accounts. Each answer is one that will open again by itself.
closed_for_now = Question[Collection[int], int]()


@receiver(post_save, sender=User)
def account_saved(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if created or (update_fields and not update_fields & _WATCHED):
        return
    announce(SessionsChanged(instance.pk))
    # A deletion does both through its hook, in lock order.
    if not instance.deleted_at:
        if not instance.is_active:
            # Matches in play wait for the clock, since the operator may undo it.
            _leave_tables(instance, resigning=False)
        hide_or_show_ratings(instance)
    if not instance.is_active:
        with transaction.atomic():
            account_closed.send(instance)
    elif not update_fields or "is_active" in update_fields:
        with transaction.atomic():
            account_reopened.send(instance)


@receiver(post_save, sender=User)
def name_saved(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if not created and (not update_fields or update_fields & _NAMES):
        # Matches are locked before users, so this waits for the commit.
        transaction.on_commit(partial(_redraw_tables, instance.pk))
        seeks.follow_name(instance.pk)


def follow_motion(user: User) -> None:
    """Bots keep to a player's motion from their next move."""
    _read_again(Seat.objects.filter(user=user, match__days=0), lobby=False)


def _read_again(seats: QuerySet[Seat], *, lobby: bool) -> None:
    for match_id in list(seats.filter(ended_at=None).values_list("match", flat=True)):
        with suppress(UnknownRulesError), locked(match_id) as table:
            save_table(table, lobby=lobby)


def _redraw_tables(user_id: int) -> None:
    """A server keeps a table, with its names, for as long as someone has it open and its version stays."""
    seats = Seat.objects.filter(user=user_id)
    _read_again(seats, lobby=True)
    # A table that was never dealt also names those who did not take up its invitation.
    undealt = Match.objects.filter(status__in=(Status.WAITING, Status.ABORTED), vacated__has_key=str(user_id))
    absent_from = list(undealt.values_list("pk", "status"))
    for match_id in sorted(pk for pk, status in absent_from if status == Status.WAITING):
        with suppress(UnknownRulesError), locked(match_id) as table:
            save_table(table)
    closed = [pk for pk, status in absent_from if status == Status.ABORTED]
    ended = Match.objects.filter(Q(pk__in=seats.exclude(ended_at=None).values("match")) | Q(pk__in=closed))
    with transaction.atomic():
        in_order = ended.order_by("pk").select_for_update(no_key=True).values("pk")
        Match.objects.filter(pk__in=in_order).update(version=F("version") + 1)


def end_sockets(visit: Visit) -> None:
    # Django ends the session only afterwards, which would be too late for the sockets' check.
    visit.request.session.delete()
    announce(SessionsChanged(visit.user.pk))
    if visit.user.is_guest:
        # A guest has no way back in, so nobody should wait for their clock.
        leave_for_good(visit.user)


def lock_matches(user: User) -> None:
    """A move holds its match and may then need the player's row, as a notice for them does."""
    unfinished = Seat.objects.filter(user=user, ended_at=None).values("match")
    lock_all(Match.objects.filter(pk__in=unfinished))


def leave_for_good(user: User) -> None:
    _leave_tables(user, resigning=True)


def _leave_tables(user: User, resigning: bool) -> None:
    Seek.objects.filter(user=user).delete()
    seats = Seat.objects.filter(user=user, ended_at=None).order_by("match")
    for match_id, status in seats.values_list("match", "match__status"):
        # The table may have been dealt or have ended since it was read.
        with suppress(RefusedError, UnknownRulesError):
            if status == Status.WAITING:
                stand_up(match_id, user.pk)
            elif resigning:
                resign(match_id, user.pk, for_good=True)


def hide_or_show_ratings(user: User) -> None:
    with transaction.atomic():
        # An UPDATE alone would lock the pools in any order.
        lock_ratings([user.pk])
        Rating.objects.filter(user=user).update(hidden=is_hidden(user))
