"""Works through the rating changes in order, and examines the players who gained."""

from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from games.features.moderation.cases import open_case
from games.features.moderation.models import Case
from games.models import RatingChange
from games.models.rating import AGAINST_PEOPLE

from .history import history_of
from .models import Progress
from .signs import SIGNS, is_enough

CHANGES_A_BATCH = 200
# If a process dies in a batch, another takes it over after this long.
LEASE = timedelta(minutes=5)
# On PostgreSQL a change can commit after one with a higher id, so progress stops short of the newest ones.
TIME_TO_COMMIT = timedelta(minutes=1)


class Batch(NamedTuple):
    # Each player's id, with the pool in which they gained.
    players: list[tuple[int, str]]
    last_change_id: int


def examine(player_id: int, pool: str, now: datetime) -> list[Case]:
    """Open or update a case for each sign that the player shows."""
    history, cases = history_of(player_id, pool), []
    for sign, find in SIGNS.items():
        if not (evidence := find(player_id, history)):
            continue
        # An operator has judged these matches. One more win over the same friend must not bring the case back.
        closed = Case.objects.filter(player=player_id, sign=sign).exclude(closed_at=None).first()
        unjudged = set(evidence["matches"]) - set(closed.known_matches if closed else ())
        if closed and not is_enough(sign, [played for played in history if played.match_id in unjudged]):
            continue
        if case := open_case(player_id, sign, evidence, now):
            cases.append(case)
    return cases


def progress() -> int:
    return Progress.objects.get_or_create(pk=1)[0].change_id


def batch_after(change_id: int, until: datetime) -> Batch | None:
    """The next changes that were made by `until`, if there are any."""
    rows = RatingChange.objects.filter(pk__gt=change_id).order_by("pk").values_list("pk", "created_at")
    ids = [pk for pk, _ in takewhile(lambda row: row[1] <= until, rows[:CHANGES_A_BATCH])]
    if not ids:
        return None
    gains = RatingChange.objects.filter(AGAINST_PEOPLE, after__gt=F("before"), created_at__lte=until)
    # With a backlog, this examines a player once, at their latest gain.
    later = gains.filter(user=OuterRef("user"), pool=OuterRef("pool"), matches_before__gt=OuterRef("matches_before"))
    latest = gains.filter(~Exists(later), pk__range=(ids[0], ids[-1]), user__is_active=True)
    return Batch(list(latest.order_by("pk").values_list("user", "pool")), ids[-1])


def claim(now: datetime) -> Batch | None:
    """The next batch, unless there is none or another process has it. With nothing new, this only reads."""
    start = progress()
    free = Progress.objects.filter(Q(leased_until=None) | Q(leased_until__lte=now), change_id=start)
    if not free.exists() or not (batch := batch_after(start, now - TIME_TO_COMMIT)):
        return None
    with transaction.atomic():
        return batch if free.update(leased_until=now + LEASE) else None


@transaction.atomic
def finish(batch: Batch) -> None:
    behind = Progress.objects.filter(change_id__lt=batch.last_change_id)
    behind.update(change_id=batch.last_change_id, leased_until=None)


def search_now(now: datetime, *, from_start: bool = False) -> list[Case]:
    """Examine everyone who is due, the newest matches too, whatever the servers are doing."""
    position, cases = 0 if from_start else progress(), dict[int, Case]()
    for until in (now - TIME_TO_COMMIT, now):
        while batch := batch_after(position, until):
            for player_id, pool in batch.players:
                cases |= {case.pk: case for case in examine(player_id, pool, now)}
            if until < now:
                finish(batch)
            position = batch.last_change_id
    return list(cases.values())
