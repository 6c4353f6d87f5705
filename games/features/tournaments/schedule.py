"""A start time: setting it, the reminder, and beginning when it comes. Any number of processes may try each step."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from basra_site.web import limits, stale
from games.engine.errors import N_
from games.extension import RefusedError, check_rate
from games.features.notices.kinds import Kind

from . import progress, reminders, running
from .access import check_runs
from .models import Stage, Tournament
from .store import changing

# After a longer outage nobody is waiting any more, and all would forfeit.
LATEST_START = timedelta(minutes=30)
# Each is news to every entrant.
NEW_TIMES = limits.Rate("tournament-times", 20, 24 * 3600)


def change(tournament_id: int, organiser: User, starts_at: datetime | None, listed: bool, seen: str | None) -> None:
    """Once it has begun, only the listing changes."""
    with changing(tournament_id) as tournament:
        check_runs(tournament, organiser.pk)
        stale.check(seen, tournament.starts_at, tournament.listed)
        tournament.listed = listed
        if tournament.status == Stage.OPEN and starts_at != tournament.starts_at:
            check_rate(NEW_TIMES, organiser.pk)
            move(tournament, starts_at)
        elif starts_at not in (None, tournament.starts_at):
            raise RefusedError(N_("this tournament is no longer waiting to start"))


def move(tournament: Tournament, starts_at: datetime | None) -> None:
    """It is locked."""
    tournament.starts_at, tournament.reminded = starts_at, False
    reminders.tell_entrants(reminders.MOVED, tournament)


def is_missed(starts_at: datetime, now: datetime) -> bool:
    return now - starts_at > LATEST_START


def starting_by(moment: datetime) -> QuerySet[Tournament]:
    return Tournament.objects.filter(status=Stage.OPEN, starts_at__lte=moment)


def keep_time(now: datetime) -> None:
    """The job. `cup.py` begins the evening cup."""
    for found in starting_by(now + reminders.NOTICE):
        assert found.starts_at is not None
        if found.starts_at > now and not found.reminded:
            _remind(found.pk, now)
        elif found.starts_at <= now and not found.cup_day:
            _begin(found.pk, now)


@transaction.atomic
def _remind(tournament_id: int, now: datetime) -> None:
    soon = starting_by(now + reminders.NOTICE).filter(pk=tournament_id, reminded=False)
    if tournament := soon.select_for_update(no_key=True).first():
        soon.update(reminded=True)
        reminders.remind(tournament)


def _begin(tournament_id: int, now: datetime) -> None:
    with changing(tournament_id) as tournament:
        if tournament.status != Stage.OPEN or not tournament.starts_at or tournament.starts_at > now:
            return
        progress.settle(tournament, now)
        if is_missed(tournament.starts_at, now):
            _leave_open(tournament, reminders.MISSED)
            return
        try:
            running.begin(tournament, now)
        except RefusedError:
            _leave_open(tournament, reminders.TOO_FEW)
            return
        if not (tournament.club or tournament.real_cards or (tournament.organiser and tournament.organiser.is_active)):
            # As for an organiser who is banned during play.
            tournament.manual = False


def _leave_open(tournament: Tournament, why: Kind) -> None:
    tournament.starts_at, tournament.reminded = None, False
    reminders.tell_everyone(why, tournament)
