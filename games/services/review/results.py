"""What an analysis has found, stored so that a review reads only its summary and the rounds that it shows."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, cast

from django.db.models import BinaryField, ExpressionWrapper, F

from games.models import AnalysedRound, Analysis

from .course import Course
from .forecasts import final_chances, without_leavers
from .job import Graded, joined
from .old_reasons import with_true_reason
from .summary import VERSION, Summary, summary_from


class Results(NamedTuple):
    """Both by ply: the grade of the move that led to a position, and the chances there."""

    grades: dict[int, dict[str, Any]]
    chances: dict[int, Sequence[float]]


def add_to_round(analysis_id: int, number: int, first: int, found: Graded) -> None:
    """`found` starts after `first` moves of the round. The caller has locked the analysis."""
    if share := AnalysedRound.objects.filter(analysis=analysis_id, number=number).first():
        stored = Graded(**share.findings)
        # A grade that is stored stays as it was shown, and only gains its choice.
        kept = stored.grades[first:]
        for old, new in zip(kept, found.grades, strict=False):
            old["choice"] = new.get("choice")
        share.findings = joined([stored, found._replace(grades=found.grades[len(kept) :])])._asdict()
        share.save(update_fields=["findings"])
    else:
        AnalysedRound.objects.create(analysis_id=analysis_id, number=number, findings=found._asdict())


def whole(analysis: Analysis) -> Graded:
    rounds = AnalysedRound.objects.filter(analysis=analysis).order_by("number")
    return joined(Graded(**findings) for findings in rounds.values_list("findings", flat=True))


def in_rounds(analysis: Analysis, course: Course, rounds: Collection[int]) -> Results:
    results = Results({}, {})
    for share in AnalysedRound.objects.filter(analysis=analysis, number__in=list(rounds)):
        start, found = course.timeline.starts[share.number], Graded(**share.findings)
        for ply, grade in enumerate(found.grades, start + 1):
            results.grades[ply] = with_true_reason(course.timeline, ply, grade)
        for ply, forecast in enumerate(found.chances, start + 1 if start else 0):
            is_decided = ply == course.timeline.last_ply and course.places
            results.chances[ply] = final_chances(course) if is_decided else without_leavers(course, ply, forecast)
    return results


def summary_of(analysis: Analysis, course: Course) -> Summary:
    file_if_missing(analysis, course)
    return cast(Summary, analysis.summary)


def is_filed(analysis: Analysis) -> bool:
    """Earlier versions stored no summary, or one of another kind."""
    summary = analysis.summary or {}
    return summary.get("version") == VERSION and analysis.has_luck == (summary["luck"] is not None)


def file_if_missing(analysis: Analysis, course: Course) -> None:
    """Store the summary of an analysis that is done."""
    if not is_filed(analysis):
        file(analysis, summary_from(course, packed_rounds(analysis), analysis.has_luck))


def packed_rounds(analysis: Analysis) -> list[bytes]:
    rounds = AnalysedRound.objects.filter(analysis=analysis).order_by("number")
    return list(map(bytes, rounds.values_list(ExpressionWrapper(F("findings"), BinaryField()), flat=True)))


def file(analysis: Analysis, summary: Summary) -> None:
    analysis.summary = summary
    Analysis.objects.filter(pk=analysis.pk, luck_until=analysis.luck_until).update(summary=summary)
