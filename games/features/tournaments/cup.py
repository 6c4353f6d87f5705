"""The evening cup: keeping the next one open, and filling it with regulars when its hour comes."""

import re
from datetime import datetime
from random import Random

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from basra_site.web.dates import ONE_DAY, moment_on, site_date, site_zone
from games.bots.regulars import REGULARS
from games.extension import publish, regulars_on_offer

from . import progress, running, schedule
from .formats.state import Format
from .forms import USUAL_GRACE
from .models import UNFINISHED, Entrant, Stage, Tournament
from .store import TournamentChanged, changing, suspended, topic_of

PLACES = 8
# An address names its day, so that one whose cup has gone can lead to the next.
CODE = re.compile(r"cup\d{8}")


class _Memory:
    # The settings that this process last made the open cups follow. Doing so only once keeps two processes from
    # moving a cup to and fro while one of them still has the old settings.
    followed: object = None


def unfinished() -> QuerySet[Tournament]:
    return Tournament.objects.filter(status__in=UNFINISHED, cup_day__isnull=False).order_by("cup_day")


def keep_going(now: datetime) -> None:
    """The job."""
    if (terms := (settings.CUP_TIME, site_zone(), settings.SITE_PRESET)) != _Memory.followed:
        for cup in unfinished().filter(status=Stage.OPEN):
            _follow_settings(cup.pk, now)
        open_next(now)
        _Memory.followed = terms
    one_is_open = False
    for cup in unfinished():
        if cup.status == Stage.PLAYING:
            _drop_unavailable_regulars(cup, now)
        elif cup.starts_at and cup.starts_at <= now:
            _begin(cup.pk, now)
        else:
            one_is_open = True
    if not one_is_open:
        open_next(now)


def _table() -> dict[str, str]:
    return {"preset": settings.SITE_PRESET, "target": "0"}


def open_next(now: datetime) -> Tournament | None:
    """The first cup whose hour is still to come, or None if the site holds none. A day never has a second."""
    if (hour := settings.CUP_TIME) is None:
        return None
    day = site_date(now)
    held = set(Tournament.objects.filter(cup_day__gte=day).exclude(status=Stage.OPEN).values_list("cup_day", flat=True))
    while day in held or moment_on(day, hour) <= now:
        day += ONE_DAY
    columns = {
        "code": f"cup{day:%Y%m%d}",
        "name": "The evening cup",
        "format": Format.KNOCKOUT,
        "rounds": 0,
        "grace": USUAL_GRACE,
        "real_cards": False,
        "pairs": False,
        "manual": False,
        "table": _table(),
        "starts_at": moment_on(day, hour),
        "listed": True,
    }
    return Tournament.objects.get_or_create(cup_day=day, defaults=columns)[0]


def _lock_if_open(cup_id: int) -> Tournament | None:
    return Tournament.objects.select_for_update().filter(pk=cup_id, status=Stage.OPEN).first()


def _delete_if_empty(cup: Tournament) -> bool:
    if cup.entrants.filter(user__deleted_at=None).exists():
        return False
    publish(topic_of(cup.code), TournamentChanged())
    cup.delete()
    return True


@transaction.atomic
def _follow_settings(cup_id: int, now: datetime) -> None:
    """It takes the new hour, unless that is long past. Then one that someone has entered keeps the time it promised."""
    if not (found := _lock_if_open(cup_id)) or not found.cup_day:
        return
    starts_at = None if settings.CUP_TIME is None else moment_on(found.cup_day, settings.CUP_TIME)
    if (starts_at, _table()) == (found.starts_at, found.table):
        return
    if not (starts_at and starts_at > now) and _delete_if_empty(found):
        return
    with changing(cup_id) as cup:
        cup.table = _table()
        if not starts_at:
            running.call_off(cup)
        elif starts_at != cup.starts_at and not schedule.is_missed(starts_at, now):
            schedule.move(cup, starts_at)


@transaction.atomic
def _begin(cup_id: int, now: datetime) -> None:
    found = _lock_if_open(cup_id)
    if not (found and found.starts_at and found.cup_day) or found.starts_at > now or _delete_if_empty(found):
        return
    with changing(cup_id) as cup:
        progress.settle(cup, now)
        people = set(cup.entrants.values_list("pk", flat=True))
        if schedule.is_missed(found.starts_at, now) or people <= suspended(cup_id):
            running.call_off(cup)
            return
        # Without the compiled core there are too few, and the top seeds get byes.
        free = regulars_on_offer()
        Random(found.cup_day.toordinal()).shuffle(free)
        Entrant.objects.bulk_create(
            Entrant(tournament=cup, regular=one.id) for one in free[: max(0, PLACES - len(people))]
        )
        running.begin(cup, now)


def _drop_unavailable_regulars(cup: Tournament, now: datetime) -> None:
    """If the bots' compiled core is lost during a cup, the next step takes out the regulars who need it."""
    if len(free := regulars_on_offer()) < len(REGULARS):
        stuck = cup.entrants.filter(removed=False).exclude(regular__in=["", *(one.id for one in free)])
        if stuck.exists():
            progress.carry_on(cup.pk, now)
