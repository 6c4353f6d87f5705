"""Comparing the stored evidence for levels with the analyses that it came from, and storing it again."""

import zlib
from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.analysis.grades import VERSION
from games.engine.errors import BasraError
from games.models import Analysis, Match, RoundEvidence
from games.services.review import keeping_evidence
from games.services.review.evidence import GradedMatch, rounds_played
from games.services.review.outlines import course_of

from .each import Each, one_by_one
from .marks import Marks, marks_of, only

_UNREADABLE = (BasraError, LookupError, TypeError, ValueError, zlib.error)
_COMPLETE = Q(version=VERSION, choices_until=F("moves"))


def _marks(marks: Marks) -> dict[int, int]:
    analyses = marks_of(Analysis.objects.exclude(match=None), "match", "pk", "version", "moves", "choices_until")
    return only(_concerned(), marks.matches + analyses + marks_of(RoundEvidence.objects.all(), "seat__match"))


def _check(match_id: int) -> Iterator[str]:
    match = Match.objects.get(pk=match_id)
    try:
        # A second look, in case an account was deleted during the first.
        if not _agrees(match) and not _agrees(match):
            yield f"Match {match.code}: the evidence for its players' levels is not what its analysis gives."
    except _UNREADABLE:
        yield f"Match {match.code}: its analysis cannot be read, so its players' levels cannot be checked."


audit_levels = Each("levels", _marks, one_by_one(Match, _check))


def rebuild_levels() -> None:
    for match in _matches():
        try:
            if not _agrees(match):
                _store_again(match)
        except _UNREADABLE:
            continue


@transaction.atomic
def _store_again(match: Match) -> None:
    list(Analysis.objects.select_for_update().filter(match=match).values_list("pk"))
    if graded := _graded(match):
        keeping_evidence.store(graded)
        transaction.on_commit(lambda: keeping_evidence.erase_in_match(graded))


def _concerned() -> QuerySet[Match]:
    is_analysed = Exists(Analysis.objects.filter(_COMPLETE, match=OuterRef("pk")))
    has_rows = Exists(RoundEvidence.objects.filter(seat__match=OuterRef("pk")))
    return Match.objects.filter(is_analysed | has_rows)


def _matches() -> Iterator[Match]:
    for match_id in list(_concerned().order_by("pk").values_list("pk", flat=True)):
        yield Match.objects.get(pk=match_id)


def _graded(match: Match) -> GradedMatch | None:
    """None while an analysis by an earlier grading waits to be replaced. Its evidence stands until then."""
    analyses = Analysis.objects.filter(match=match).defer("summary")
    if complete := analyses.filter(_COMPLETE).first():
        return GradedMatch(match, rounds_played(complete, course_of(match)))
    return None if analyses.exists() else GradedMatch(match, {})


def _agrees(match: Match) -> bool:
    graded = _graded(match)
    stored = RoundEvidence.objects.filter(seat__match=match)
    return graded is None or _values(stored) == _values(keeping_evidence.rows_for(graded))


def _values(rows: Iterable[RoundEvidence]) -> dict[tuple[int, int], tuple[bool, object]]:
    return {(row.seat_id, row.number): (row.is_duel, row.sums) for row in rows}
