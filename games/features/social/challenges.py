"""Challenging a player, and inviting one to a free seat. Either keeps a seat for them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Challengers, User
from basra_site.web import limits
from games.engine.errors import N_
from games.engine.rules import Rules
from games.extension import (
    NotAllowedError,
    Options,
    Origin,
    RefusedError,
    Table,
    TableInfo,
    TooFastError,
    Wording,
    check_host,
    check_may_open,
    hidden_from,
    join,
    keep_seat,
    load,
    lock_users,
    locked,
    open_match,
    origin_of,
    vacant_seat,
)
from games.models import EndReason, Match, Seat, Status, Vacated

from .models import Block, Follow

KEPT_FOR, KEPT_AT_SLOW_TABLE = timedelta(minutes=20), timedelta(days=3)
INVITATIONS = limits.Rate("invitations", 60, 3600)
TO_ONE_PLAYER = limits.Rate("invitations-to-one", 10, 3600)


class Challenge(Origin):
    name = "challenge"

    def is_called_off(self, match: Match, seats: Sequence[Seat]) -> bool:
        """A duel is between these two or nobody. A larger table goes on like any other."""
        return match.players == 2 and len(seats) < 2

    def wording(self, info: TableInfo) -> Wording:
        if info.rules.players > 2:
            return Wording()
        if info.status == Status.WAITING:
            is_unanswered = any(sitter.invited for sitter in info.sitters)
            return Wording(leave_button=gettext("Cancel the challenge") if is_unanswered else "")
        if Vacated.DECLINED in info.vacated.values() and not info.sitters:
            return Wording(why_it_ended=gettext("The challenge was declined."))
        if info.end_reason == EndReason.EXPIRED:
            return Wording(why_it_ended=gettext("The challenge was not taken up in time."))
        if info.end_reason == EndReason.CANCELLED:
            return Wording(why_it_ended=gettext("The challenge was cancelled."))
        return Wording()


CHALLENGE = Challenge()


def _check_may_invite(host: User, guest: User, seated: Sequence[int] = ()) -> None:
    if host == guest:
        raise RefusedError(N_("that is your own account"))
    if Block.objects.filter(user=host, other=guest).exists():
        raise RefusedError(N_("you have blocked this player; unblock them first"))
    welcome = guest.challengers == Challengers.ANYONE or (
        guest.challengers == Challengers.FOLLOWED and Follow.objects.filter(user=guest, other=host).exists()
    )
    # One answer for every reason, so that nobody learns of a block.
    if not (welcome and guest.is_active) or hidden_from(guest.pk) & {host.pk, *seated}:
        raise NotAllowedError(N_("this player is not taking challenges"))


def _spend(host: User, guest: User) -> None:
    if wait := limits.spend((INVITATIONS, host.pk), (TO_ONE_PLAYER, f"{host.pk}-{guest.pk}")):
        raise TooFastError(N_("you have sent many invitations just now"), wait)


def _kept_seat(index: int, guest: User, days: int, now: datetime) -> Seat:
    until = now + (KEPT_AT_SLOW_TABLE if days else KEPT_FOR)
    return Seat(index=index, user=guest, invited=True, kept_until=until, away_since=now)


def challenge(host: User, guest: User, options: Options, bots: Sequence[str] = ()) -> Table:
    """The same challenge again gives the table that is already waiting. So does any challenge in return, which
    accepts only if it asks for just what that table offers."""
    table = _find_or_open(host, guest, options, bots)
    info = table.info
    others = [sitter.bot if sitter else "" for sitter in info.seats[2:]]
    is_agreed = _terms(Match.objects.get(pk=table.id)) == _terms_of(options) and info.listed == options.listed
    if info.host_id != host.pk and is_agreed and others == (list(bots) or [""] * len(others)):
        return join(table.id, host)
    return table


def _terms(match: Match) -> tuple[Rules, int, bool]:
    return match.rules, match.days or match.pace, match.wants_rated


def _terms_of(options: Options) -> tuple[Rules, int, bool]:
    return options.rules, options.days or options.pace, options.rated


@transaction.atomic
def _find_or_open(host: User, guest: User, options: Options, bots: Sequence[str]) -> Table:
    # So that two taps queue, and the second finds the first one's table.
    lock_users([host.pk, guest.pk])
    between_them = Q(host=host, seats__user=guest) | Q(host=guest, seats__user=host)
    waiting = Match.objects.filter(between_them, origin=CHALLENGE.name, status=Status.WAITING).order_by("-pk")
    same = [match for match in waiting if _terms(match) == _terms_of(options)]
    # A larger table that this player has accepted may wait for days, and is no reason not to play meanwhile.
    crossed = waiting.filter(Q(players=2) | Q(seats__user=host, seats__invited=True), host=guest)
    if host != guest and (found := same or list(crossed)):
        return load(found[0].pk)
    _check_may_invite(host, guest)
    check_may_open(host)
    _spend(host, guest)
    now = timezone.now()
    others = [Seat(index=index, bot=bot) for index, bot in enumerate(bots, 2) if bot]
    seats = [Seat(index=0, user=host), _kept_seat(1, guest, options.days, now), *others]
    return open_match(CHALLENGE, options, seats, now, host=host)


def invite(match_id: int, host: User, guest: User, seat: int | None = None) -> Table:
    with locked(match_id) as table:
        info, now = table.info, timezone.now()
        check_host(table, host.pk)
        if origin_of(info).is_offer:
            raise RefusedError(N_("send this table's link instead"))
        if info.sitter_for(guest.pk):
            return table
        _check_may_invite(host, guest, info.user_ids)
        kept = _kept_seat(vacant_seat(table, seat), guest, info.days, now)
        _spend(host, guest)
        return keep_seat(table, kept, now)
