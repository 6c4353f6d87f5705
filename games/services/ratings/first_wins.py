"""Dates the first wins in the rivalries that an earlier release stored. `careers` keeps them from then on."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from basra_site.web.polls import any_of
from games.models import Rivalry

from .careers import lock_careers, rebuild_career, recount, rival_of

STEP_SECONDS, RIVALRIES_A_STEP = 2, 200


def undated_rivalries() -> QuerySet[Rivalry]:
    return Rivalry.objects.filter(wins__gt=0, first_won_at=None).order_by("user_id")


any_undated = any_of(undated_rivalries)


def date_older_wins(_now: datetime) -> None:
    for user_id in sorted(set(undated_rivalries().values_list("user", flat=True)[:RIVALRIES_A_STEP])):
        _date_wins_of(user_id)


def _date_wins_of(user_id: int) -> None:
    # A long history takes a second to read, so that is done before the lock.
    right = {rival_of(rivalry): rivalry for rivalry in recount(user_id)[1]}
    with transaction.atomic():
        lock_careers([user_id])
        undated = list(undated_rivalries().filter(user=user_id))
        for rivalry in undated:
            counted = right.get(rival_of(rivalry))
            if counted is None or counted.wins != rivalry.wins:
                # A match has ended meanwhile, or what is stored is wrong.
                rebuild_career(user_id)
                return
            rivalry.first_won_at = counted.first_won_at
        Rivalry.objects.bulk_update(undated, ["first_won_at"], batch_size=200)
