"""What each strike costs, and how strikes fade."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.extension import QUICK_MATCH, TABLE
from games.models import Seat, Seek, Status

from .models import Offence, Quitter

STRIKES_TO_WARN = 2
# For each strike after the warning. The last one repeats.
WAITS = [timedelta(minutes=minutes) for minutes in (5, 15, 60, 3 * 60, 12 * 60, 24 * 60)]
# One strike fades after this many finished matches with strangers, and one after this long.
MATCHES_TO_FADE = 5
TIME_TO_FADE = timedelta(days=2)
# Strangers meet at the listed tables of these origins.
OPEN_ORIGINS = (QUICK_MATCH.name, TABLE.name)


@transaction.atomic
def strike(user_id: int, offence: Offence, now: datetime) -> None:
    Quitter.objects.bulk_create([Quitter(user_id=user_id, offence=offence, struck_at=now)], ignore_conflicts=True)
    quitter = Quitter.objects.select_for_update().get(pk=user_id)
    before = strikes_left(quitter, now)
    quitter.warned = quitter.warned and before >= STRIKES_TO_WARN
    # Nobody waits without having been warned, however many strikes come before they next press quick match.
    quitter.strikes = min(before + 1, STRIKES_TO_WARN + len(WAITS) * quitter.warned)
    quitter.offence, quitter.struck_at = offence, now
    if quitter.warned:
        quitter.kept_out_until = now + WAITS[quitter.strikes - STRIKES_TO_WARN - 1]
    quitter.save()
    # Only a new seek is checked, so one that is running must start again. After the commit, since pairing locks
    # seeks before matches.
    transaction.on_commit(lambda: Seek.objects.filter(user=user_id).delete(), robust=True)


def strikes_left(quitter: Quitter, now: datetime) -> int:
    """Good matches are counted here, when it matters, so that a match which ends well costs no query."""
    left = quitter.strikes - max(now - quitter.struck_at, timedelta()) // TIME_TO_FADE
    if left <= 0:
        return 0
    others = Seat.objects.filter(~Q(user=quitter.pk), match=OuterRef("match"), user__isnull=False)
    finished = Seat.objects.filter(
        Exists(others),
        user=quitter.pk,
        ended_at__gt=quitter.struck_at,
        left_why="",
        match__status=Status.FINISHED,
        match__listed=True,
        match__origin__in=OPEN_ORIGINS,
    )
    return left - finished[: left * MATCHES_TO_FADE].count() // MATCHES_TO_FADE


def time_to_wait(quitter: Quitter, now: datetime) -> timedelta:
    return max((quitter.kept_out_until or now) - now, timedelta())
