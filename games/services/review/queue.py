"""Analyses: asking for one, and sharing out its moves among the server processes."""

import threading
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.analysis.grades import VERSION, Grade, grade
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.record import Record
from games.models import Analysis, Match, Upload
from games.services.workers.pool import workers

from . import results
from .job import Graded
from .outlines import course_of

LEASE = timedelta(seconds=15)
MOST_FAILURES = 5
LONGEST_TRY_SECONDS = 20

# Wakes this process's analyst. Other processes find the work in the database.
requested = threading.Event()


class Claim(NamedTuple):
    analysis_id: int
    record: str
    start: int


def _of(source: Match | Upload) -> dict[str, Match | Upload]:
    return {"match" if isinstance(source, Match) else "upload": source}


def can_analyse(record: Record) -> bool:
    return record.rules.preset.is_basra and bool(record.rounds[0].moves)


def find(source: Match | Upload) -> Analysis | None:
    """One made by another version of the grading counts as none, so it can be asked for again."""
    # These are large, so they are loaded only if they are used.
    return Analysis.objects.defer("record", "grades", "chances", "luck").filter(**_of(source), version=VERSION).first()


def request(source: Match | Upload, record: Record) -> None:
    """Queue an analysis, unless one is done or under way.

    One that was given up goes on from where it stopped. One that has no luck keeps its grades and gains it.
    """
    assert can_analyse(record) and (isinstance(source, Upload) or source.has_ended)
    now = timezone.now()
    fresh = {
        "version": VERSION,
        "record": replace(record, players=None, shuffle=None).as_json(),
        "moves": sum(len(moves) for _, moves in record.rounds),
        "due_at": now,
    }
    with transaction.atomic():
        stored = Analysis.objects.filter(**_of(source))
        stored.exclude(version=VERSION).delete()
        stopped = stored.filter(due_at=None, luck_until__lt=F("moves"))
        stopped.update(due_at=now, failures_in_a_row=0, record=fresh["record"])
        Analysis.objects.get_or_create(**_of(source), defaults=fresh)
        transaction.on_commit(requested.set)


def claim(now: datetime) -> Claim | None:
    """Lease the analysis that has waited longest, so that several advance in turn and a long one holds up none."""
    due = Analysis.objects.filter(due_at__lte=now, version=VERSION)
    while found := due.order_by("due_at").values_list("pk", "record", "luck_until").first():
        if due.filter(pk=found[0], luck_until=found[2]).update(due_at=now + LEASE):
            return Claim(*found)
    return None


def save(claimed: Claim, result: Graded, now: datetime) -> None:
    """Grades are repeatable, so whoever brings these moves first is right, and a late copy is dropped."""
    unchanged = Analysis.objects.filter(pk=claimed.analysis_id, luck_until=claimed.start)
    if analysis := unchanged.first():
        reached = claimed.start + len(result.grades)
        first_chance = claimed.start + 1 if claimed.start else 0
        stored = unchanged.update(
            graded=max(analysis.graded, reached),
            grades=analysis.grades + result.grades[analysis.graded - claimed.start :],
            chances=analysis.chances + result.chances[len(analysis.chances) - first_chance :],
            luck=[*analysis.luck, *result.luck],
            luck_until=reached,
            failures_in_a_row=0,
            **({"due_at": None, "record": ""} if reached == analysis.moves else {"due_at": now}),
        )
        if stored and reached == analysis.moves and (source := analysis.match or analysis.upload):
            results.file(analysis, course_of(source))


def note_failure(claimed: Claim, now: datetime) -> None:
    unchanged = Analysis.objects.filter(pk=claimed.analysis_id, luck_until=claimed.start)
    unchanged.update(failures_in_a_row=F("failures_in_a_row") + 1, due_at=now)
    unchanged.filter(failures_in_a_row__gte=MOST_FAILURES).update(due_at=None)


def grade_now(view: Observation, move: Move) -> Grade | None:
    """Grade one move while the player waits; None if the workers are too busy with live bots, or crashed."""
    return workers.run_if_free(grade, view, move, seconds=LONGEST_TRY_SECONDS)
