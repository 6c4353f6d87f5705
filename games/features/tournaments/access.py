"""Who may see a tournament, and who runs it."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from games.engine.errors import N_
from games.extension import NotAllowedError
from games.features.clubs.membership import ONLY_MEMBERS, may_see, organiser_ids, role_of
from games.features.clubs.models import INSIDE, Member, Role

from .models import Pairing, Tournament


def tournament_or_404(code: str, viewer_id: int | None) -> Tournament:
    tournament = get_object_or_404(Tournament.objects.select_related("club", "organiser"), code=code)
    if tournament.club and not may_see(tournament.club, viewer_id):
        raise NotAllowedError(ONLY_MEMBERS)
    return tournament


def may_follow(viewers: list[tuple[str, int | None]]) -> list[bool]:
    """For each tournament's code and viewer, whether they may see it. It takes two queries at most."""
    private = Tournament.objects.filter(code__in={code for code, _ in viewers}, club__private=True)
    clubs = dict(private.values_list("code", "club"))
    members = Member.objects.filter(club__in=clubs.values(), user__in={pk for _, pk in viewers}, role__in=INSIDE)
    inside = set(members.values_list("club", "user"))
    return [code not in clubs or (clubs[code], user_id) in inside for code, user_id in viewers]


def pairing_or_404(code: str, number: object) -> Pairing:
    if not str(number).isdecimal() or len(str(number)) > 12:
        raise Http404
    return get_object_or_404(Pairing, tournament__code=code, pk=int(str(number)), second__isnull=False)


def runs(tournament: Tournament, user_id: int | None) -> bool:
    if tournament.club:
        return role_of(tournament.club, user_id) == Role.ORGANISER
    return user_id is not None and tournament.organiser_id == user_id


def organisers_of(tournament: Tournament) -> list[int]:
    if tournament.club:
        return organiser_ids(tournament.club)
    return [tournament.organiser_id] if tournament.organiser_id else []


def check_runs(tournament: Tournament, user_id: int | None) -> None:
    if not runs(tournament, user_id):
        raise NotAllowedError(N_("only an organiser can do that"))
