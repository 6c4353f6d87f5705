"""What each strike costs, and how strikes fade."""

from datetime import datetime, timedelta
from typing import TypedDict

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.extension import QUICK_MATCH, TABLE, Voided, counted_seats
from games.models import Seat, Seek

from .models import Offence, Quitter

STRIKES_TO_WARN = 2
# For each strike after the warning. The last one repeats.
WAITS = [timedelta(minutes=minutes) for minutes in (5, 15, 60, 3 * 60, 12 * 60, 24 * 60)]
# One strike fades after this many finished matches with strangers, and one after this long.
MATCHES_TO_FADE = 5
TIME_TO_FADE = timedelta(days=2)
# Strangers meet at the listed tables of these origins.
OPEN_ORIGINS = (QUICK_MATCH.name, TABLE.name)


class Strike(TypedDict):
    match: int | None
    offence: str
    at: str
    # Whether the player had been warned by then.
    warned: bool


@transaction.atomic
def strike(user_id: int, offence: Offence, now: datetime, match_id: int | None = None) -> None:
    Quitter.objects.bulk_create([Quitter(user_id=user_id, offence=offence, struck_at=now)], ignore_conflicts=True)
    quitter = Quitter.objects.select_for_update().get(pk=user_id)
    _add(quitter, Strike(match=match_id, offence=offence, at=now.isoformat(), warned=quitter.warned))
    quitter.save()
    # Only a new seek is checked, so one that is running must start again. After the commit, since pairing locks
    # seeks before matches.
    transaction.on_commit(lambda: Seek.objects.filter(user=user_id).delete(), robust=True)


def _add(quitter: Quitter, new: Strike) -> None:
    now = datetime.fromisoformat(new["at"])
    before = strikes_left(quitter, now, Q(ended_at__lte=now))
    # Strikes that matches have faded come back if those are voided, so only time can make them be forgotten.
    may_stand = now - quitter.struck_at < TIME_TO_FADE * min(len(quitter.history), STRIKES_TO_WARN + len(WAITS))
    quitter.history = [*quitter.history, new] if before or may_stand else [new]
    quitter.warned = new["warned"] and before >= STRIKES_TO_WARN
    # Nobody waits without having been warned, however many strikes come before they next press quick match.
    quitter.strikes = min(before + 1, STRIKES_TO_WARN + len(WAITS) * quitter.warned)
    quitter.offence, quitter.struck_at = new["offence"], now
    if quitter.warned:
        quitter.kept_out_until = now + WAITS[quitter.strikes - STRIKES_TO_WARN - 1]


def take_back(voided: Voided) -> None:
    """Count the strikes of these matches' players again, as if the matches had not been played."""
    players = Seat.objects.filter(match__in=voided.match_ids).values("user")
    for quitter in Quitter.objects.filter(pk__in=players).order_by("pk").select_for_update():
        standing = [one for one in quitter.history if one["match"] not in voided.match_ids]
        if not standing:
            quitter.delete()
            continue
        was_warned = quitter.warned
        quitter.strikes, quitter.history, quitter.kept_out_until = 0, [], None
        for one in standing:
            _add(quitter, one)
        quitter.warned = was_warned and quitter.strikes >= STRIKES_TO_WARN
        quitter.save()


def strikes_left(quitter: Quitter, now: datetime, *among: Q) -> int:
    """Good matches are counted here, when it matters, so that a match which ends well costs no query."""
    left = quitter.strikes - max(now - quitter.struck_at, timedelta()) // TIME_TO_FADE
    if left <= 0:
        return 0
    others = Seat.objects.filter(~Q(user=quitter.pk), match=OuterRef("match"), user__isnull=False)
    finished = Seat.objects.filter(
        Exists(others),
        counted_seats(),
        *among,
        user=quitter.pk,
        ended_at__gt=quitter.struck_at,
        left_why="",
        match__listed=True,
        match__origin__in=OPEN_ORIGINS,
    )
    return left - finished[: left * MATCHES_TO_FADE].count() // MATCHES_TO_FADE


def time_to_wait(quitter: Quitter, now: datetime) -> timedelta:
    return max((quitter.kept_out_until or now) - now, timedelta())
