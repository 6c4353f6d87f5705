"""The club's online tables."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.engine.errors import N_
from games.extension import (
    AnyMatch,
    Options,
    Origin,
    RefusedError,
    Rematch,
    Table,
    blocks_among,
    check_may_open,
    open_match,
)
from games.features.notices.tables import Summoning
from games.models import Match, Seat, Status

from .membership import ONLY_MEMBERS, check_member, check_organiser, insiders, may_see, role_of
from .models import INSIDE, Club, ClubMatch, Invitee, Role


def club_of(match_id: int) -> Club | None:
    return Club.objects.filter(pk__in=ClubMatch.objects.filter(match=match_id).values("club")).first()


class AtClub(Origin):
    """Only members and those whom they invite sit, and at a private club only they watch."""

    name = "club"
    label = gettext_lazy("At a club")
    rates_regulars = may_wait = False
    rematch_origin = "club-rematch"
    who_sees_rated = gettext_lazy(
        "This match is rated, so once it ends anyone can see it on its players’ profiles, unless the club is private."
    )

    def shows_rated(self, match_id: OuterRef) -> Exists:
        return Exists(ClubMatch.objects.filter(match=match_id, club__private=False))

    def open_to_everyone(self, match_ids: Sequence[int]) -> list[int]:
        return list(ClubMatch.objects.filter(match__in=match_ids, club__private=False).values_list("match", flat=True))

    def rematched(self, previous_id: int, match_id: int) -> None:
        if club := club_of(previous_id):
            ClubMatch.objects.create(match_id=match_id, club=club)
            Invitee.objects.bulk_create(
                Invitee(match_id=match_id, user_id=one.user_id, host_id=one.host_id)
                for one in Invitee.objects.filter(match=previous_id)
            )

    def inviting(self, match: AnyMatch, host_id: int, user_id: int) -> None:
        if (club := club_of(match.id)) and role_of(club, user_id) not in INSIDE:
            Invitee.objects.update_or_create(match_id=match.id, user_id=user_id, defaults={"host_id": host_id})

    def why_no_seat(self, match: AnyMatch, user_id: int) -> str:
        club = club_of(match.id)
        if not club or (role := role_of(club, user_id)) in INSIDE:
            return ""
        invited = Invitee.objects.filter(match=match.id, user=user_id, host__in=insiders(club).values("user"))
        return "" if role != Role.REMOVED and invited.exists() else ONLY_MEMBERS

    def may_watch(self, match: AnyMatch, user_id: int | None) -> bool:
        club = club_of(match.id)
        return not club or may_see(club, user_id) or Seat.objects.filter(match=match.id, user=user_id or 0).exists()


class SetByOrganiser(AtClub, Summoning):
    name = "club-set"


class RematchAtClub(AtClub, Rematch):
    name = AtClub.rematch_origin


AT_CLUB, SET_BY_ORGANISER, REMATCH_AT_CLUB = AtClub(), SetByOrganiser(), RematchAtClub()


def open_at(club: Club | None, origin: Origin, options: Options, seats: Sequence[Seat], **columns: object) -> Table:
    """It is in no public list. Whether a public history shows it follows from the club's setting on the day."""
    columns["public_if_rated"] = club is None
    table = open_match(origin, replace(options, listed=False), seats, timezone.now(), **columns)
    if club:
        ClubMatch.objects.create(match_id=table.id, club=club)
    return table


@transaction.atomic
def make_table(club: Club, host: User, options: Options) -> Table:
    check_member(club, host.pk)
    check_may_open(host)
    return open_at(club, AT_CLUB, options, [Seat(index=0, user=host)], host=host)


@transaction.atomic
def set_table(club: Club, organiser: User, user_ids: Sequence[int], options: Options) -> Table:
    """Seat these members, in this order, and call them to the table."""
    check_organiser(club, organiser.pk)
    if insiders(club).filter(user__in=user_ids).count() != len(user_ids):
        raise RefusedError(N_("choose a different member for each seat"))
    if blocks_among(user_ids):
        raise RefusedError(N_("those players cannot be seated together"))
    check_may_open(organiser)
    seats = [Seat(index=index, user_id=user_id) for index, user_id in enumerate(user_ids)]
    return open_at(club, SET_BY_ORGANISER, options, seats)


def open_tables(club: Club) -> QuerySet[Match]:
    theirs = ClubMatch.objects.filter(club=club).values("match")
    return Match.objects.filter(pk__in=theirs, status__in=(Status.WAITING, Status.PLAYING))
