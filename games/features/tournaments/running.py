"""What an organiser does: making a tournament, starting its rounds, and cancelling it."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from basra_site.web import limits
from games.engine.errors import N_
from games.extension import RefusedError, TooManyError, check_rate
from games.features.clubs.membership import check_organiser

from . import entries, progress
from .access import check_runs
from .formats.state import ENTRANTS, Format, rounds_for
from .models import UNFINISHED, Entrant, Stage, Tournament
from .store import changing, seeded, suspended

MOST_UNFINISHED = 10
NEW_TOURNAMENTS = limits.Rate("new-tournaments", 20, 24 * 3600)


@transaction.atomic
def create(tournament: Tournament) -> Tournament:
    organiser = tournament.organiser
    assert organiser is not None
    if tournament.club:
        check_organiser(tournament.club, organiser.pk)
    if limits.reached(Tournament.objects.filter(organiser=organiser, status__in=UNFINISHED).count(), MOST_UNFINISHED):
        template = N_("you have %(most)s tournaments unfinished; finish or cancel one first")
        raise TooManyError(template, most=MOST_UNFINISHED)
    check_rate(NEW_TOURNAMENTS, organiser.pk)
    tournament.save()
    return tournament


def start(tournament_id: int, organiser: User, after_round: int = 0) -> None:
    """Start it, or the round after this one. Asking twice changes nothing."""
    now = timezone.now()
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        progress.settle(tournament, now)
        if tournament.status == Stage.CANCELLED:
            raise RefusedError(N_("this tournament is over"))
        if tournament.status == Stage.OPEN:
            _close_entries(tournament)
        if tournament.status == Stage.PLAYING and tournament.round == after_round:
            if not progress.round_is_over(tournament):
                raise RefusedError(N_("some pairings have no result yet"))
            tournament.next_round_at = tournament.due_at = now
    progress.carry_on(tournament_id)


def begin(tournament: Tournament, now: datetime) -> None:
    """At its start time. It is locked, and the next step pairs its first round."""
    _close_entries(tournament)
    tournament.next_round_at = tournament.due_at = now


def _close_entries(tournament: Tournament) -> None:
    field, (least, _) = list(seeded(tournament)), ENTRANTS[Format(tournament.format)]
    if len({one.pk for one in field} - suspended(tournament.pk)) < least:
        raise RefusedError(N_("this format needs at least %(least)s entrants"), least=least)
    entries.set_seed_ratings(tournament, field)
    Entrant.objects.bulk_update(field, ["rating"])
    tournament.rounds = rounds_for(Format(tournament.format), len(field), tournament.rounds)
    tournament.status = Stage.PLAYING


def call_off(tournament: Tournament) -> None:
    """It is locked. Its tables are closed by the next steps."""
    if tournament.status in UNFINISHED:
        tournament.status, tournament.next_round_at = Stage.CANCELLED, None
        tournament.ended_at = tournament.due_at = timezone.now()


def cancel(tournament_id: int, organiser: User) -> None:
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        call_off(tournament)
    progress.carry_on(tournament_id)
