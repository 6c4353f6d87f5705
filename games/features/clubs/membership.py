"""Founding, joining and leaving a club. Each change holds the club's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from basra_site.web import limits, stale
from basra_site.web.hooks import Hook
from games.engine.errors import N_
from games.extension import Circle, NotAllowedError, RefusedError, TooManyError, check_rate, follow_access

from . import people
from .models import INSIDE, Club, Line, Member, Role

MOST_MEMBERS, MOST_ASKING, MOST_CLUBS = 500, 100, 20
NEW_CLUBS = limits.Rate("new-clubs", 5, 24 * 3600)

ONLY_MEMBERS = N_("this is only for the club's members")

# Someone has left the club, or has been removed from it.
someone_left = Hook[Club]()


class Joining(NamedTuple):
    club: Club
    user_id: int


# Someone has become a member, at once or by approval.
someone_joined = Hook[Joining]()


class RoleChange(NamedTuple):
    club: Club
    user_id: int
    before: str
    after: str
    # Because the club had no organiser left.
    is_inherited: bool = False


# Someone's role has changed, other than by their own joining or leaving.
role_changed = Hook[RoleChange]()
# Sent at the end of every change that holds the club's lock.
club_changed = Hook[Club]()


def role_of(club: Club, user_id: int | None) -> str:
    return club.members.filter(user=user_id or 0).values_list("role", flat=True).first() or ""


def insiders(club: Club) -> QuerySet[Member]:
    return club.members.filter(role__in=INSIDE, user__is_active=True)


def organiser_ids(club: Club) -> list[int]:
    return list(club.members.filter(role=Role.ORGANISER).values_list("user", flat=True))


def clubs_of(user: User) -> list[Club]:
    return list(Club.objects.filter(members__user=user, members__role__in=INSIDE).order_by("name"))


def may_see(club: Club, user_id: int | None) -> bool:
    return not club.private or role_of(club, user_id) in INSIDE


def check_member(club: Club, user_id: int | None) -> None:
    if role_of(club, user_id) not in INSIDE:
        raise NotAllowedError(ONLY_MEMBERS)


def check_organiser(club: Club, user_id: int | None) -> None:
    if role_of(club, user_id) != Role.ORGANISER:
        raise NotAllowedError(N_("only an organiser can do that"))


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    with transaction.atomic():
        yield Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        Club.objects.filter(pk=club.pk).update(version=F("version") + 1)
        club_changed.send(club)


def _check_has_room(user: User) -> None:
    if limits.reached(Member.objects.filter(user=user).exclude(role=Role.REMOVED).count(), MOST_CLUBS):
        raise TooManyError(N_("you can be in %(most)s clubs at most"), most=MOST_CLUBS)


def _check_not_full(club: Club, role: str) -> None:
    taken = club.members.filter(role__in=INSIDE if role in INSIDE else [role]).count()
    if limits.reached(taken, MOST_MEMBERS if role in INSIDE else MOST_ASKING):
        raise TooManyError(N_("this club has no room just now"))


@transaction.atomic
def found(
    founder: User,
    name: str,
    private: bool = False,
    by_approval: bool = False,
    usual_table: dict[str, str] | None = None,
) -> Club:
    _check_has_room(founder)
    check_rate(NEW_CLUBS, founder.pk)
    club = Club.objects.create(name=name, private=private, by_approval=by_approval, usual_table=usual_table or {})
    club.members.create(user=founder, role=Role.ORGANISER)
    return club


def join(club: Club, user: User) -> None:
    with locked(club) as club:
        role = role_of(club, user.pk)
        if role == Role.REMOVED:
            raise NotAllowedError(N_("an organiser removed you from this club"))
        if role in INSIDE:
            return
        wanted = Role.ASKING if club.by_approval and insiders(club).exists() else Role.MEMBER
        if not role:
            _check_has_room(user)
        if role != wanted:
            _check_not_full(club, wanted)
        club.members.update_or_create(user=user, defaults={"role": wanted})
        if wanted == Role.MEMBER:
            someone_joined.send(Joining(club, user.pk))
        _keep_an_organiser(club)
    follow_access(user.pk)


def leave(club: Club, user: User) -> None:
    with locked(club):
        # A removal is kept, or leaving would undo it.
        club.members.filter(user=user).exclude(role=Role.REMOVED).delete()
        _after_leaving(club)
    follow_access(user.pk)


def set_role(club: Club, organiser: User, user_id: int, role: Role, seen: str | None = None) -> None:
    """Approve, promote, demote, remove or let back in. `seen` is the form's stamp of the role that it showed."""
    with locked(club):
        stale.check(seen, role_of(club, user_id))
        check_organiser(club, organiser.pk)
        if not (before := role_of(club, user_id)):
            raise RefusedError(N_("that player is no longer in the club"))
        if user_id == organiser.pk:
            raise RefusedError(N_("that is your own account"))
        member = club.members.filter(user=user_id)
        # Otherwise whoever stood in during a ban could take the club.
        if before == Role.ORGANISER and role != before and member.get().pk < club.members.get(user=organiser).pk:
            raise NotAllowedError(N_("you cannot change the role of an organiser who joined before you"))
        role_changed.send(RoleChange(club, user_id, before, role))
        if before == Role.REMOVED:
            # They may not want to come back, so this only lets them join again.
            if role != before and not Line.objects.filter(result__club=club, user=user_id).exists():
                people.set_namesake(club, member.get().user, False)
            member.exclude(role=role).delete()
            return
        if before == Role.ASKING and role in INSIDE:
            _check_not_full(club, role)
        member.update(role=role)
        if before == Role.ASKING and role in INSIDE:
            someone_joined.send(Joining(club, user_id))
        elif before == Role.ASKING and not Line.objects.filter(result__club=club, user=user_id).exists():
            # Refusing a stranger must not take whoever plays here under that name out of the standings.
            people.set_namesake(club, member.get().user, True)
        _after_leaving(club)
    follow_access(user_id)


def set_namesake(club: Club, organiser: User, user_id: int, is_namesake: bool) -> None:
    with locked(club):
        check_organiser(club, organiser.pk)
        if not (account := people.known_to(club).filter(pk=user_id).first()):
            raise RefusedError(N_("that player is no longer in the club"))
        people.set_namesake(club, account, is_namesake)
        # Its tournaments look again at whom they hold.
        someone_left.send(club)


def _after_leaving(club: Club) -> None:
    _keep_an_organiser(club)
    someone_left.send(club)


def _keep_an_organiser(club: Club) -> None:
    """If there is none, the member of longest standing takes over, or else whoever asked to join first."""
    if not insiders(club).filter(role=Role.ORGANISER).exists():
        asking = club.members.filter(role=Role.ASKING, user__is_active=True)
        if heir := insiders(club).order_by("pk").first() or asking.order_by("pk").first():
            club.members.filter(pk=heir.pk).update(role=Role.ORGANISER)
            role_changed.send(RoleChange(club, heir.user_id, heir.role, Role.ORGANISER, is_inherited=True))


def hand_over_clubs(user: User) -> None:
    for club in Club.objects.filter(members__user=user, members__role=Role.ORGANISER).order_by("pk"):
        with locked(club):
            _keep_an_organiser(club)


def circles(user: User) -> list[Circle]:
    def members_of(club: Club) -> list[int]:
        return list(insiders(club).values_list("user", flat=True))

    return [Circle(club.code, club.name, partial(members_of, club)) for club in clubs_of(user)]
