"""Joins a name that an organiser typed to the account that comes under it.

Anyone can register a name, so the entry stays the organiser's. The account is shown it and gets its trophy, but cannot
withdraw or erase it, and the organiser can part the two at any time.
"""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.names import fold
from basra_site.web.hooks import Hook
from games.features.clubs.membership import Joining, insiders
from games.features.clubs.people import namesakes

from .access import check_runs
from .models import UNFINISHED, Entrant, Tournament
from .store import changing

# An account has come under a typed name by its own act. Sent with the tournament and the account's id.
name_claimed = Hook[tuple[Tournament, int]]()
_PLACES = ("user", "partner")


def typed(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(complete=True).exclude(name="")


def names_in(tournament: Tournament, entrant: Entrant) -> list[str]:
    """Only between partners does + part two names."""
    return [name.strip() for name in entrant.name.split("+", int(tournament.pairs)) if name.strip()]


def link(tournament: Tournament, accounts: QuerySet[User]) -> list[int]:
    """It is locked. Gives the ids of those accounts that had a name waiting for them."""
    entered = tournament.entrants.filter(Q(complete=True) | Q(removed=True))
    for place in _PLACES:
        accounts = accounts.exclude(pk__in=entered.filter(**{f"{place}__isnull": False}).values(place))
    if tournament.club:
        accounts = accounts.exclude(pk__in=namesakes(tournament.club))
    by_key, linked = dict(accounts.values_list("name_key", "pk")), []
    for entrant in typed(tournament).filter(removed=False, is_name_only=False) if by_key else ():
        for place, name in zip(_PLACES, names_in(tournament, entrant), strict=False):
            if not getattr(entrant, place) and (user_id := by_key.pop(fold(name), None)):
                Entrant.objects.filter(pk=entrant.pk).update(**{place: user_id})
                linked.append(user_id)
    tournament.entrants.filter(Q(user__in=linked) | Q(partner__in=linked), complete=False, removed=False).delete()
    return linked


def link_members(tournament: Tournament, names: Collection[str]) -> None:
    if tournament.club:
        members = insiders(tournament.club).values("user")
        link(tournament, User.objects.filter(pk__in=members, name_key__in=[fold(name) for name in names]))


def claim(tournament: Tournament, user_id: int) -> bool:
    if is_linked := bool(link(tournament, User.objects.filter(pk=user_id))):
        name_claimed.send((tournament, user_id))
    return is_linked


def follow_joining(joining: Joining) -> None:
    unfinished = Tournament.objects.filter(club=joining.club, real_cards=True, status__in=UNFINISHED)
    for tournament_id in unfinished.values_list("pk", flat=True):
        with changing(tournament_id) as tournament:
            claim(tournament, joining.user_id)


def release(tournament: Tournament, accounts: QuerySet[User]) -> None:
    """It is locked. Their names stay in it."""
    for place in _PLACES:
        entered = accounts.filter(pk__in=typed(tournament).values(place))
        typed(tournament).filter(**{f"{place}__in": entered}).update(**{place: None})


def release_leavers(tournament: Tournament) -> None:
    """Those who have deleted their account or left the club. Someone whom the club removed is put out as usual."""
    if tournament.real_cards:
        gone = Q(deleted_at__isnull=False)
        if club := tournament.club:
            gone |= ~Q(pk__in=club.members.values("user")) | Q(pk__in=namesakes(club))
        release(tournament, User.objects.filter(gone))


def disown(tournament_id: int, organiser: User, entrant_id: int) -> None:
    """The organiser says that the account is someone else's. No account is joined to that entry again."""
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        typed(tournament).filter(pk=entrant_id).update(user=None, partner=None, is_name_only=True)
        tournament.due_at = timezone.now()
