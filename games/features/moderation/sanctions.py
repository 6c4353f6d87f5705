"""Imposes and ends warnings, removed names, bars and bans."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from math import ceil

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine.errors import N_, UnknownRulesError
from games.extension import RefusedError, leave, lock_user, locked, player_at
from games.models import LeftWhy, Seat, Status

from .models import Action, Entry, Kind, Message, News, Sanction
from .renaming import remove_name, restore_name
from .telling import tell

MOST_LAPSED_AT_ONCE = 50

_NEWS_OF_ENDING: dict[str, News] = {Kind.BAR: News.BAR_ENDED, Kind.RENAME: News.NAME_RESTORED}


@transaction.atomic
def impose(
    operator: User | None, player_id: int, kind: Kind, reason: str, until: datetime | None, now: datetime
) -> Sanction:
    """It replaces the player's sanction of the same kind, if they have one."""
    if not (player := lock_user(player_id)):
        raise RefusedError(N_("this account has been deleted"))
    sanction = Sanction(player=player, kind=kind, reason=reason, until=until)
    if earlier := player.sanctions.filter(kind=kind).first():
        sanction.removed_name = earlier.removed_name
        if kind != Kind.WARNING:
            # It has not ended, but been changed.
            Message.objects.filter(sanction=earlier).delete()
        earlier.delete()
    elif kind == Kind.RENAME:
        sanction.removed_name = remove_name(player)
    set_column(player, kind, in_force=True)
    sanction.save()
    if kind == Kind.BAN:
        transaction.on_commit(partial(_resign_everywhere, player_id, until - now if until else None))
    tell([Message(user=player, news=News.SANCTION, sanction=sanction, kind=kind, reason=reason)])
    Entry.objects.create(
        operator=operator,
        action=Action(kind),
        player=player,
        detail=sanction.removed_name,
        reason=reason,
        until=until,
        created_at=now,
    )
    return sanction


@transaction.atomic
def lift(operator: User | None, player_id: int, kind: Kind, now: datetime, shown: Collection[int] = ()) -> bool:
    """False if no such sanction is in force, or if it has replaced the one whose id the operator was `shown`."""
    player = lock_user(player_id)
    if player and (sanction := player.sanctions.filter(kind=kind).first()) and (not shown or sanction.pk in shown):
        _end(sanction, player, operator, now)
        return True
    return False


def banned_for_now(player_ids: Collection[int]) -> list[int]:
    bans = Sanction.objects.filter(player__in=player_ids, kind=Kind.BAN, until__isnull=False)
    return list(bans.values_list("player", flat=True))


def end_lapsed(now: datetime) -> None:
    lapsed = Sanction.objects.filter(until__lte=now)
    for player_id in set(lapsed.values_list("player", flat=True)[:MOST_LAPSED_AT_ONCE]):
        with transaction.atomic():
            if player := lock_user(player_id):
                # Read again, since another process may have ended it or an operator made it longer.
                for sanction in lapsed.filter(player=player):
                    _end(sanction, player, None, now)


def _end(sanction: Sanction, player: User, operator: User | None, now: datetime) -> None:
    if sanction.kind == Kind.RENAME:
        restore_name(player, sanction.removed_name)
    set_column(player, sanction.kind, in_force=False)
    sanction.delete()
    if news := _NEWS_OF_ENDING.get(sanction.kind):
        tell([Message(user=player, news=news)])
    Entry.objects.create(operator=operator, action=Action(f"{sanction.kind}_ended"), player=player, created_at=now)


def set_column(player: User, kind: str, in_force: bool) -> None:
    """Saving updates the leaderboards. Deactivating also ends sessions, sockets, seeks and seats at waiting tables."""
    if kind == Kind.BAR:
        player.barred_from_rated = in_force
        player.save(update_fields=["barred_from_rated"])
        Message.objects.filter(user=player, news=News.BAR_ENDED).delete()
    elif kind == Kind.BAN:
        player.is_active = not in_force
        player.save(update_fields=["is_active"])


def _resign_everywhere(user_id: int, length: timedelta | None) -> None:
    """Otherwise the opponents would sit through three timeouts, or wait for ever at a table with no clock."""
    seats = Seat.objects.filter(user=user_id, ended_at=None, match__status=Status.PLAYING)
    if length:
        # At a slow table, a ban no longer than one turn costs one timeout at most.
        seats = seats.exclude(match__days__gte=ceil(length / timedelta(days=1)))
    for match_id in list(seats.values_list("match", flat=True)):
        # The match may have ended since it was read. This is not `resign`, which would count the player as a quitter.
        with suppress(RefusedError, UnknownRulesError), locked(match_id) as table:
            leave(table, player_at(table, user_id), LeftWhy.RESIGNED, timezone.now())
