"""Which analyses are wanted, and in what order. `claims.py` hands them to the workers.

Those whose review is open come first. Within each kind, the lowest `place` does. A place is the number of moves that
its player was waiting for when they asked, these included. So an ordinary review passes a long one, and players who
ask for many take turns.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet, Sum
from django.utils import timezone

from games.analysis.grades import VERSION, Grade, grade
from games.engine.moves import Move
from games.engine.observation import Observation
from games.models import Analysis, EndReason, Match, Seat, Upload
from games.services.events import Event, publish
from games.services.matches.ending import MatchEnd
from games.services.workers.pool import workers

from .timeline import Timeline

LONGEST_TRY_SECONDS = 20
LATEST_AWAITED = 10
# After a request for its page, or the last sign of that page's socket.
OPEN_FOR = timedelta(seconds=15)
# The places of those that nobody asked for. One that has begun is finished before the next begins.
BEGUN, RATED, CASUAL = 1000, 1001, 1002
# Wanted only for a level, and so behind any other: a new match of one person with bots, and then an older match.
LONE, OLDER = 2_000_000_000, 2_000_000_001

ANALYSES = "analyses"


@dataclass(frozen=True, slots=True)
class AnalysisWanted(Event):
    # If so, it may come before what the workers are doing.
    is_open: bool


def _of(source: Match | Upload) -> dict[str, Match | Upload]:
    return {"match" if isinstance(source, Match) else "upload": source}


def queued() -> QuerySet[Analysis]:
    return Analysis.objects.filter(due_at__isnull=False, version=VERSION)


def can_analyse(timeline: Timeline) -> bool:
    return timeline.rules.preset.is_basra and timeline.last_ply > 0


def find(source: Match | Upload) -> Analysis | None:
    """One made by another version of the grading counts as none, so it can be asked for again."""
    return Analysis.objects.filter(**_of(source), version=VERSION).first()


def is_awaited_by(user_id: int) -> bool:
    """Whether the analysis of one of this player's latest matches is queued or running."""
    latest = Seat.objects.filter(user=user_id, ended_at__isnull=False).order_by("-ended_at").values("match")
    return queued().filter(match__in=latest[:LATEST_AWAITED]).exists()


def queue_ended_match(end: MatchEnd) -> None:
    """One small row in the ending's own transaction, so that no crash can lose it."""
    info, moves = end.table.info, end.table.ply
    has_choices = info.rules.preset.is_basra and moves > 0 and end.reason != EndReason.UNPLAYED
    if settings.AUTO_ANALYSIS and has_choices and info.user_ids:
        place = RATED if info.rated else CASUAL if len(info.user_ids) > 1 else LONE
        Analysis.objects.create(match_id=info.id, version=VERSION, moves=moves, due_at=end.now, place=place)
        publish(ANALYSES, AnalysisWanted(is_open=False))


def request(source: Match | Upload, timeline: Timeline, user_id: int | None = None) -> Analysis:
    """Queue an analysis as one whose review is open, unless it is done.

    One that was given up goes on from where it stopped. One that lacks luck or choices keeps its grades and gains them.
    """
    assert can_analyse(timeline) and (isinstance(source, Upload) or source.has_ended)
    now = timezone.now()
    with transaction.atomic():
        stored = Analysis.objects.filter(**_of(source))
        stored.exclude(version=VERSION).delete()
        asked = {"due_at": now, "asked_by_id": user_id, "place": _place_for(user_id, timeline.last_ply)}
        stored.filter(due_at=None, choices_until__lt=F("moves")).update(failures_in_a_row=0, **asked)
        fresh = {"version": VERSION, "moves": timeline.last_ply, **asked}
        analysis, _ = Analysis.objects.get_or_create(**_of(source), defaults=fresh)
        note_open(analysis, user_id, now)
    return analysis


def _place_for(user_id: int | None, moves: int) -> int:
    if user_id is None:
        return moves
    waiting: int = Analysis.objects.filter(asked_by=user_id).aggregate(moves=Sum("moves", default=0))["moves"]
    return waiting + moves


def note_open(analysis: Analysis, user_id: int | None, now: datetime) -> None:
    """Someone is waiting for it. This adds no work, and writes nothing if it is known already."""
    if not analysis.is_running:
        return
    changes: dict[str, object] = {}
    if user_id and user_id != analysis.asked_by_id and (place := _place_for(user_id, analysis.moves)) < analysis.place:
        changes = {"place": place, "asked_by": user_id}
    open_for = (analysis.open_until or now) - now
    if changes or open_for < OPEN_FOR / 2:
        queued().filter(pk=analysis.pk).update(open_until=now + OPEN_FOR, **changes)
    if changes or open_for <= timedelta():
        publish(ANALYSES, AnalysisWanted(is_open=True))


def keep_open(ids: Collection[int], now: datetime) -> None:
    queued().filter(pk__in=ids, open_until__lt=now + OPEN_FOR / 2).update(open_until=now + OPEN_FOR)


def grade_now(view: Observation, move: Move) -> Grade | None:
    """Grade one move while the player waits; None if the workers are too busy with live bots, or crashed."""
    return workers.run_if_free(grade, view, move, seconds=LONGEST_TRY_SECONDS)
