"""Tells entrants and organisers what waits for them in a tournament, and what has become of it."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.extension import Voided
from games.features.clubs.membership import may_see
from games.features.notices import store
from games.features.notices.kinds import Kind, Thing

from .access import organisers_of
from .entries import takes_newcomers
from .models import UNFINISHED, Entrant, Game, Stage, Tournament
from .store import Change
from .tables import InTournament


def pages(reader_id: int, ids: Collection[int]) -> dict[int, Thing]:
    found = Tournament.objects.filter(pk__in=ids).select_related("club")
    visible = [one for one in found if not one.club or may_see(one.club, reader_id)]
    return {one.pk: Thing(one.title, one.get_absolute_url()) for one in visible}


def _pages_or_list(reader_id: int, ids: Collection[int]) -> dict[int, Thing]:
    """News still reaches someone who has since left the tournament's private club."""
    lists = {one.pk: Thing(one.title, reverse("tournaments")) for one in Tournament.objects.filter(pk__in=ids)}
    return lists | pages(reader_id, ids)


PARTNER = Kind("partner", _("%(who)s names you as their partner in %(name)s"), is_request=True, things=pages)
CANCELLED = Kind(
    "tournament_cancelled", _("The tournament %(name)s has been cancelled"), is_news=True, things=_pages_or_list
)
REMOVED = Kind(
    "tournament_removed", _("You have been removed from the tournament %(name)s"), is_news=True, things=_pages_or_list
)
LET_BACK = Kind(
    "tournament_reopened", _("Your removal from the tournament %(name)s has been undone"), is_news=True, things=pages
)
VOID = Kind(
    "tournament_void",
    _("The site's operator has voided a match in %(name)s. Check its results."),
    is_news=True,
    things=_pages_or_list,
)
CLAIMED = Kind(
    "tournament_claim", _("%(who)s has joined %(name)s under a name that was on its list"), is_news=True, things=pages
)
KINDS = (InTournament.summons, PARTNER, CANCELLED, REMOVED, LET_BACK, CLAIMED, VOID)


def _entered(entrant: Entrant) -> list[int]:
    """Not a partner who has only been invited."""
    return entrant.user_ids if entrant.complete or entrant.removed else entrant.user_ids[:1]


def _follow_invitations(tournament: Tournament) -> None:
    invitations = tournament.entrants.filter(complete=False, removed=False) if takes_newcomers(tournament) else ()
    wanted = (
        PARTNER.to(one.partner_id, about=tournament.pk, part=one.user_id, who_id=one.user_id)
        for one in invitations
        if one.partner_id
    )
    store.follow(PARTNER, tournament.pk, wanted)


def follow(change: Change) -> None:
    tournament = change.tournament
    if tournament.pairs:
        _follow_invitations(tournament)
    if tournament.status == Stage.CANCELLED and change.stage_before != Stage.CANCELLED:
        entered = {user_id for one in tournament.entrants.filter(withdrawn=False) for user_id in _entered(one)}
        # Outside a club, nobody but its organiser can have called it off.
        told = entered if tournament.club_id or tournament.cut_short else entered - {tournament.organiser_id}
        store.tell([CANCELLED.to(user_id, about=tournament.pk) for user_id in told])
    elif change.stage_before == Stage.CANCELLED and tournament.status != Stage.CANCELLED:
        store.follow(CANCELLED, tournament.pk, [])


def _tell(kind: Kind, entrants: QuerySet[Entrant]) -> None:
    news = [kind.to(user_id, about=one.tournament_id) for one in entrants for user_id in _entered(one)]
    store.tell(news, outdating=(REMOVED, LET_BACK))


def tell_the_removed(entrants: QuerySet[Entrant]) -> None:
    _tell(REMOVED, entrants.filter(removed=False))


def tell_the_let_back(entrants: QuerySet[Entrant]) -> None:
    _tell(LET_BACK, entrants.filter(removed=True))


def tell_of_claim(claim: tuple[Tournament, int]) -> None:
    tournament, user_id = claim
    told = set(organisers_of(tournament)) - {user_id}
    store.tell([CLAIMED.to(one, about=tournament.pk, part=user_id, who_id=user_id) for one in told])


def tell_of_void(voided: Voided) -> None:
    for game in Game.objects.filter(match__in=voided.match_ids).select_related("pairing__tournament__club"):
        tournament = game.pairing.tournament
        organisers = organisers_of(tournament)
        store.tell([VOID.to(user_id, about=tournament.pk, part=game.match_id) for user_id in organisers])


def catch_up(now: datetime) -> None:
    """For invitations that were waiting before an upgrade."""
    invited = Entrant.objects.filter(complete=False, removed=False, tournament__status__in=UNFINISHED)
    for tournament_id in set(invited.values_list("tournament", flat=True)):
        with transaction.atomic():
            _follow_invitations(Tournament.objects.select_for_update(no_key=True).get(pk=tournament_id))
