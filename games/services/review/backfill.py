"""Queues the older matches that a level needs, a few at a time, whenever no other analysis is waiting.

It walks once down the matches' ids. A match that ends later is queued by its own ending.
"""

from datetime import datetime
from functools import cache, partial

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from basra_site.web.polls import any_of
from games.analysis.grades import VERSION
from games.analysis.level.estimate import MOST_ROUNDS
from games.engine.presets import PRESETS
from games.models import Analysis, Backfill, EndReason, Match, Seat
from games.services.events import publish
from games.services.matches.counting import counted_seats
from games.services.matches.hints import marked_seats

from .queue import ANALYSES, OLDER, AnalysisWanted, queued

STEP_SECONDS = 5
IDS_A_STEP = 100


_has_finished = any_of(lambda: Backfill.objects.filter(version=VERSION, before__lte=1))


def may_have_work() -> bool:
    return not (settings.AUTO_ANALYSIS and _has_finished())


def queue_older_matches(now: datetime) -> None:
    if not settings.AUTO_ANALYSIS:
        # Matches now end without being queued, so the walk must start again once that is turned back on.
        if Backfill.objects.exists():
            Backfill.objects.all().delete()
        return
    walk, _ = Backfill.objects.get_or_create(version=VERSION, defaults={"before": _next_id})
    if walk.before <= 1 or queued().exists():
        return
    ids = Match.objects.filter(pk__lt=walk.before).order_by("-pk").values_list("pk", flat=True)[:IDS_A_STEP]
    lowest = min(ids, default=0)
    wanted = _wanted(lowest, walk.before)
    with transaction.atomic():
        # Of the processes that looked at these, only one goes on.
        if Backfill.objects.filter(version=VERSION, before=walk.before).update(before=lowest) and wanted:
            _queue(wanted, now)


def _next_id() -> int:
    return int(Match.objects.aggregate(last=Max("pk", default=0))["last"]) + 1


def _counting_seats() -> QuerySet[Seat]:
    basra = [name for name, preset in PRESETS.items() if preset.is_basra]
    return Seat.objects.filter(counted_seats(), marked_seats(), match__preset__in=basra, match__ply__gt=0)


def _wanted(lowest: int, before: int) -> dict[int, int]:
    """Each match's number of moves, by its id. One that was given up is left for a player to ask for."""
    settled = Analysis.objects.filter(
        Q(choices_until=F("moves")) | Q(failures_in_a_row__gt=0), match=OuterRef("match"), version=VERSION
    )
    seats = _counting_seats().filter(~Exists(settled), match__gte=lowest, match__lt=before, user__is_active=True)
    needed_since = cache(partial(_needed_since, _with_whole_rounds()))
    wanted = {}
    for match_id, moves, user_id, ended_at in seats.values_list("match", "match__ply", "user", "ended_at"):
        assert ended_at
        if match_id not in wanted and ((since := needed_since(user_id)) is None or ended_at >= since):
            wanted[match_id] = moves
    return wanted


def _with_whole_rounds() -> QuerySet[Seat]:
    """Newest first. A round that a player did not see through may have had no choice of theirs."""
    whole = Q(match__end_reason=EndReason.PLAYED, left_why="")
    cut_short = ~Q(match__end_reason=EndReason.PLAYED) & Q(rounds__gt=1)
    return _counting_seats().filter(whole | cut_short).order_by("-ended_at")


def _needed_since(seats: QuerySet[Seat], user_id: int) -> datetime | None:
    """When the oldest match that the player's level needs ended; None if it needs them all."""
    latest = seats.filter(user=user_id)[:MOST_ROUNDS]
    total = 0
    for ended_at, rounds, reason in latest.values_list("ended_at", "rounds", "match__end_reason"):
        total += (rounds or 0) - (reason != EndReason.PLAYED)
        if total >= MOST_ROUNDS:
            return ended_at
    return None


def _queue(wanted: dict[int, int], now: datetime) -> None:
    stored = Analysis.objects.filter(match__in=wanted)
    stored.exclude(version=VERSION).delete()
    stored.filter(due_at=None, choices_until__lt=F("moves")).update(due_at=now, place=OLDER)
    # Of equal places, the row that was made last goes first.
    rows = [
        Analysis(match_id=match_id, version=VERSION, moves=moves, due_at=now, place=OLDER)
        for match_id, moves in sorted(wanted.items())
    ]
    Analysis.objects.bulk_create(rows, ignore_conflicts=True)
    publish(ANALYSES, AnalysisWanted(is_open=False))
