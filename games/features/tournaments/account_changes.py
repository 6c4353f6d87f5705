"""Looks at a player's tournaments again when a ban begins or ends, or they leave a club or delete their account."""

from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.features.clubs.models import Club

from . import disqualifying, progress, running
from .models import UNFINISHED, Entrant, Stage, Tournament
from .store import changing


def _tournaments_of(user: User) -> QuerySet[Tournament]:
    entered = Entrant.objects.filter(Q(user=user) | Q(partner=user)).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(organiser=user))


def go_on_without(user: User) -> None:
    for tournament_id in _tournaments_of(user).filter(status__in=UNFINISHED).values_list("pk", flat=True):
        with changing(tournament_id) as tournament:
            tournament.due_at = timezone.now()
            if tournament.organiser == user and not tournament.club:
                # Nobody is left to start it or to enter its results, but online rounds can follow by themselves.
                if tournament.status == Stage.PLAYING and not tournament.real_cards:
                    tournament.manual = False
                elif user.deleted_at:
                    running.call_off(tournament)


def follow_ban(user: User) -> None:
    follow_disqualifications(disqualifying.in_question().filter(Q(user=user) | Q(partner=user)))


def follow_disqualifications(entrants: QuerySet[Entrant]) -> None:
    for tournament_id in sorted({one.tournament_id for one in disqualifying.wrongly_marked(entrants)}):
        progress.carry_on(tournament_id)


def catch_up(now: datetime) -> None:
    """For a ban or a void that a crash kept from being followed."""
    follow_disqualifications(disqualifying.in_question())


def redraw_without(user: User) -> None:
    """Pages are kept by version, and those of finished tournaments show the name too."""
    _tournaments_of(user).update(version=F("version") + 1)


def look_at_club(club: Club) -> None:
    for tournament_id in Tournament.objects.filter(club=club, status__in=UNFINISHED).values_list("pk", flat=True):
        with changing(tournament_id) as tournament:
            tournament.due_at = timezone.now()
