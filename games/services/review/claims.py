"""Shares out the queued analyses among the server processes, a round at a time, and stores what comes back."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import Error, transaction
from django.db.models import F, Q, QuerySet

from basra_site.web.polls import any_of
from games.models import Analysis
from games.services.events import Event, publish

from . import evidence, job, results
from .course import Course
from .job import Graded, Job
from .outlines import course_of
from .queue import BEGUN, CASUAL, LONE, RATED, queued

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=10)
MOST_FAILURES = 5

_OUT_OF_THE_QUEUE = {"due_at": None, "open_until": None, "asked_by": None}


def analysis_topic(analysis_id: int) -> str:
    return f"analysis:{analysis_id}"


@dataclass(frozen=True, slots=True)
class AnalysisProgress(Event):
    analysis_id: int
    done: int
    is_running: bool


class Claim(NamedTuple):
    """Moves of one round, which a process has leased."""

    analysis_id: int
    course: Course
    plies: range
    graded: int
    luck_until: int = 0
    is_idle: bool = False

    @property
    def is_last(self) -> bool:
        return self.plies.stop == self.course.timeline.last_ply

    @property
    def round_number(self) -> int:
        return self.course.timeline.round_on_table(self.plies.start)

    def jobs(self) -> list[Job]:
        timeline, size = self.course.timeline, job.MOVES_AN_IDLE_JOB if self.is_idle else job.MOVES_A_JOB
        written, *following = timeline.rounds[self.round_number : self.round_number + 2]
        next_deck = following[0].deck if following else ""
        return [
            Job(timeline.rules, written, next_deck, self.plies[first : first + size], self.graded, self.luck_until)
            for first in range(0, len(self.plies), size)
        ]


_any_queued = any_of(queued)


def claim(now: datetime, held: Mapping[int, Claim] | None = None) -> Claim | None:
    """The rest of a round of the analysis that comes first.

    `held` has the caller's latest unsaved claim on each analysis, so that it can claim on while a worker is busy.
    """
    if not _any_queued():
        return None
    held = held or {}
    all_claimed = [pk for pk, last in held.items() if last.is_last]
    free = queued().filter(Q(due_at__lte=now) | Q(pk__in=held)).exclude(pk__in=all_claimed)
    while found := _first(free, now):
        if last := held.get(found.pk):
            return _claim(found, last.course, max(last.plies.stop, found.choices_until))
        begun = {"place": BEGUN} if found.place in (RATED, CASUAL) and not found.asked_by_id else {}
        unchanged = free.filter(pk=found.pk, choices_until=found.choices_until, place=found.place)
        if unchanged.update(due_at=now + LEASE, **begun) and (course := _course(found)):
            return _claim(found, course, found.choices_until)
    return None


def _first(free: QuerySet[Analysis], now: datetime) -> Analysis | None:
    """Neither query reads the backlog, however long it is. Of that, the newest are the likeliest to be looked at."""
    opened = sorted(Analysis.objects.filter(open_until__gt=now).values_list("place", "pk"))
    for _, pk in opened:
        if found := free.filter(pk=pk).first():
            return found
    return free.order_by("place", "-pk").first()


def _course(analysis: Analysis) -> Course | None:
    """One that cannot be read is given up, or it would stay at the head of the queue."""
    try:
        source = analysis.match or analysis.upload
        assert source
        return course_of(source)
    except Error:
        raise
    except Exception as error:
        logger.warning("Analysis %d is given up, since its match cannot be read: %r", analysis.pk, error)
        _give_up(queued().filter(pk=analysis.pk), analysis.pk, analysis.choices_until)
        return None


def _claim(analysis: Analysis, course: Course, start: int) -> Claim:
    end = course.timeline.starts[course.timeline.round_on_table(start) + 1]
    is_idle = analysis.place >= LONE and not analysis.open_until
    return Claim(analysis.pk, course, range(start, end), analysis.graded, analysis.luck_until, is_idle)


def _unchanged(claimed: Claim) -> QuerySet[Analysis]:
    return queued().filter(pk=claimed.analysis_id, choices_until=claimed.plies.start)


@transaction.atomic
def save(claimed: Claim, found: Graded, now: datetime, keep_lease: bool = False) -> bool:
    """Whether it was stored. Grades are repeatable, so whoever brings these moves first is right."""
    reached = claimed.plies.stop
    onward = _OUT_OF_THE_QUEUE if claimed.is_last else {"due_at": now + LEASE if keep_lease else now}
    progress = {
        "graded": max(claimed.graded, reached),
        "luck_until": max(claimed.luck_until, reached),
        "choices_until": reached,
        "failures_in_a_row": 0,
    }
    if not _unchanged(claimed).update(**onward, **(progress if claimed.plies else {})):
        return False
    if claimed.plies:
        first = claimed.plies.start - claimed.course.timeline.starts[claimed.round_number]
        results.add_to_round(claimed.analysis_id, claimed.round_number, first, found)
    if claimed.is_last:
        evidence.announce(claimed.analysis_id, claimed.course)
    else:
        publish(analysis_topic(claimed.analysis_id), AnalysisProgress(claimed.analysis_id, reached, True))
    return True


def to_sum_up(claimed: Claim) -> tuple[Analysis, list[bytes]] | None:
    """After the last claim is saved: the analysis and its rounds, unless it has its summary already."""
    analysis = Analysis.objects.filter(pk=claimed.analysis_id).first()
    return (analysis, results.packed_rounds(analysis)) if analysis and not results.is_filed(analysis) else None


def tell_finished(claimed: Claim) -> None:
    publish(analysis_topic(claimed.analysis_id), AnalysisProgress(claimed.analysis_id, claimed.plies.stop, False))


def note_failure(claimed: Claim, now: datetime) -> None:
    _unchanged(claimed).update(failures_in_a_row=F("failures_in_a_row") + 1, due_at=now)
    _give_up(_unchanged(claimed).filter(failures_in_a_row__gte=MOST_FAILURES), claimed.analysis_id, claimed.plies.start)


def _give_up(found: QuerySet[Analysis], analysis_id: int, done: int) -> None:
    if found.update(failures_in_a_row=MOST_FAILURES, **_OUT_OF_THE_QUEUE):
        publish(analysis_topic(analysis_id), AnalysisProgress(analysis_id, done, False))
