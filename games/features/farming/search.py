"""Examines the players who have gained, in the order of the rating changes, and again as analyses arrive."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from accounts.models import User
from games.extension import GradedMatch
from games.features.moderation.cases import open_case
from games.features.moderation.models import Case, Sign
from games.models import Pool, Rating, RatingChange
from games.models.rating import AGAINST_PEOPLE

from .copying import copying
from .history import history_of, repeat_winners
from .models import Graded, Progress
from .signs import signs_of_farming

GRADED_A_BATCH = 25
CHANGES_A_BATCH = 200
# If a process dies in a batch, another takes it over after this long.
LEASE = timedelta(minutes=5)
# On PostgreSQL a change can commit after one with a higher id, so progress stops short of the newest ones.
TIME_TO_COMMIT = timedelta(minutes=1)


class Batch(NamedTuple):
    # Each player's id, with the pool to examine.
    players: list[tuple[int, str]]
    last_change_id: int
    graded_ids: Sequence[int] = ()


def note_graded(graded: GradedMatch) -> None:
    if graded.match.rated:
        Graded.objects.create(match=graded.match)


def examine(player_id: int, pool: str, now: datetime) -> list[Case]:
    """Open or update a case for each sign that the player shows."""
    history, judged = history_of(player_id, pool), defaultdict[bool, set[int]](set)
    # An operator has judged these matches. One more win over the same friend must not bring a case back.
    for case in Case.objects.filter(player=player_id).exclude(closed_at=None):
        judged[case.sign == Sign.COPYING].update(case.known_matches)
    found = {} if pool == Pool.HOUSE else dict(signs_of_farming(player_id, history, judged[False]))
    if copied := copying(player_id, history, judged[True]):
        found[Sign.COPYING] = copied
    cases = (open_case(player_id, sign, suspicion.stored(), now) for sign, suspicion in found.items())
    return [case for case in cases if case]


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


def _graded_batch(change_id: int) -> Batch | None:
    """The players of the next matches that have been analysed, if there are any."""
    notes = dict(Graded.objects.order_by("pk").values_list("pk", "match")[:GRADED_A_BATCH])
    if not notes:
        return None
    players = set(RatingChange.objects.filter(match__in=notes.values()).values_list("user", "pool"))
    # How an account plays here is what its losses to someone else are compared with.
    players |= {(one, pool) for user_id, pool in players if pool != Pool.HOUSE for one in repeat_winners(user_id, pool)}
    active = User.objects.filter(pk__in=[user_id for user_id, _ in players], is_active=True)
    ids = set(active.values_list("pk", flat=True))
    return Batch(sorted(player for player in players if player[0] in ids), change_id, list(notes))


def claim(now: datetime) -> Batch | None:
    """The next batch, unless there is none or another process has it. With nothing new, this only reads."""
    start = progress()
    free = Progress.objects.filter(Q(leased_until=None) | Q(leased_until__lte=now), change_id=start)
    if not free.exists() or not (batch := batch_after(start, now - TIME_TO_COMMIT) or _graded_batch(start)):
        return None
    with transaction.atomic():
        return batch if free.update(leased_until=now + LEASE) else None


@transaction.atomic
def finish(batch: Batch) -> None:
    not_ahead = Progress.objects.filter(change_id__lte=batch.last_change_id)
    not_ahead.update(change_id=batch.last_change_id, leased_until=None)
    Graded.objects.filter(pk__in=batch.graded_ids).delete()


def search_now(now: datetime, *, from_start: bool = False) -> list[Case]:
    """Examine everyone who is due, the newest matches too, whatever the servers are doing."""
    position, cases = progress(), dict[int, Case]()

    def look_at(players: Iterable[tuple[int, str]]) -> None:
        for player_id, pool in players:
            cases.update({case.pk: case for case in examine(player_id, pool, now)})

    while batch := _graded_batch(position):
        look_at(batch.players)
        finish(batch)
    if from_start:
        look_at(list(Rating.objects.filter(user__is_active=True).order_by("pk").values_list("user", "pool")))
    for until in (now - TIME_TO_COMMIT, now):
        while batch := batch_after(position, until):
            look_at(batch.players)
            if until < now:
                finish(batch)
            position = batch.last_change_id
    return list(cases.values())
