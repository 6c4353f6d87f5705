"""Tells people what waits for them at a club, and when their place in it changes."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import partial

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.features.notices import store
from games.features.notices.kinds import Kind, Thing
from games.features.notices.models import Notice

from .membership import Joining, RoleChange, locked, organiser_ids
from .models import INSIDE, Club, Member, Result, Role
from .people import name_holders, typed_lines
from .results import may_confirm, results_of


def _pages(reader_id: int, ids: Collection[int]) -> dict[int, Thing]:
    """An outsider may open even a private club's address, which shows how to join."""
    return {club.pk: Thing(club.name, club.get_absolute_url()) for club in Club.objects.filter(pk__in=ids)}


def _for_organisers(route: str, reader_id: int, ids: Collection[int]) -> dict[int, Thing]:
    clubs = Club.objects.filter(pk__in=ids, members__user=reader_id, members__role=Role.ORGANISER)
    return {club.pk: Thing(club.name, reverse(route, args=[club.code])) for club in clubs}


_lists_of_members = partial(_for_organisers, "club_members")

REQUEST = Kind("club_request", _("%(who)s asks to join %(name)s"), is_request=True, things=_lists_of_members)
RESULT = Kind("club_result", _("A result at %(name)s waits for your confirmation"), things=_pages)
LET_IN = Kind("club_joined", _("You have been let into %(name)s"), is_news=True, things=_pages)
REFUSED = Kind("club_refused", _("Your request to join %(name)s was refused"), is_news=True, things=_pages)
REMOVED = Kind("club_removed", _("You have been removed from %(name)s"), is_news=True, things=_pages)
REOPENED = Kind("club_reopened", _("You may join %(name)s again"), is_news=True, things=_pages)
PROMOTED = Kind("club_organiser", _("You have been made an organiser of %(name)s"), is_news=True, things=_pages)
DEMOTED = Kind("club_demoted", _("You are no longer an organiser of %(name)s"), is_news=True, things=_pages)
INHERITED = Kind("club_inherited", _("%(name)s had no organiser, so it has passed to you"), is_news=True, things=_pages)
KNOWN_NAME = Kind(
    "club_known_name",
    _("%(who)s has joined %(name)s, and results typed under that name now count for them"),
    is_news=True,
    things=partial(_for_organisers, "club_names"),
)
_ROLE_NEWS = (LET_IN, REFUSED, REMOVED, REOPENED, PROMOTED, DEMOTED, INHERITED)
KINDS = (REQUEST, RESULT, KNOWN_NAME, *_ROLE_NEWS)


def _news_of(change: RoleChange) -> Kind:
    if change.before == Role.REMOVED:
        return REOPENED
    if change.after == Role.ORGANISER:
        return INHERITED if change.is_inherited else PROMOTED
    if change.before == Role.ASKING:
        return LET_IN if change.after == Role.MEMBER else REFUSED
    return DEMOTED if change.after == Role.MEMBER else REMOVED


def tell_of_role(change: RoleChange) -> None:
    """It comes from the club, and does not say which organiser decided."""
    if change.before != change.after:
        kind = _news_of(change)
        # Being let in stays true when more follows. Any other news of a role is then out of date.
        outdating = [one for one in _ROLE_NEWS if not (one is LET_IN and change.after in INSIDE)]
        store.tell([kind.to(change.user_id, about=change.club.pk)], outdating)


def tell_of_known_name(joining: Joining) -> None:
    club, user_id = joining
    if typed_lines(club).filter(name_key__in=name_holders(club).filter(pk=user_id).values("name_key")).exists():
        store.tell([KNOWN_NAME.to(one, about=club.pk, part=user_id, who_id=user_id) for one in organiser_ids(club)])


def _confirmations(club: Club, roles: dict[int, str], organisers: list[int]) -> Iterator[Notice]:
    for result in results_of(club).filter(counts=False):
        players = {line.user_id for line in result.lines.all() if line.user_id}
        able = [one for one in players.union(organisers) if may_confirm(result, one, roles.get(one, ""))]
        for user_id in able:
            # An organiser who did not play is not called while someone who did can confirm it.
            quiet = user_id not in players and not players.isdisjoint(able)
            yield RESULT.to(user_id, about=club.pk, part=result.pk, who_id=result.typed_by_id, quiet=quiet)


def follow(club: Club) -> None:
    roles = dict(club.members.values_list("user", "role"))
    organisers = [user_id for user_id, role in roles.items() if role == Role.ORGANISER]
    asking = [user_id for user_id, role in roles.items() if role == Role.ASKING]
    requests = (REQUEST.to(one, about=club.pk, part=who, who_id=who) for one in organisers for who in asking)
    store.follow(REQUEST, club.pk, requests)
    store.follow(RESULT, club.pk, _confirmations(club, roles, organisers))


def catch_up(now: datetime) -> None:
    """For what was waiting before an upgrade. Releasing a club's lock brings its notices up to date."""
    asked = Member.objects.filter(role=Role.ASKING).values_list("club", flat=True)
    for club in Club.objects.filter(
        pk__in={*asked, *Result.objects.filter(counts=False).values_list("club", flat=True)}
    ):
        with locked(club):
            pass
