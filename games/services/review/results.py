"""What an analysis has found, stored so that a review reads only its summary and the rounds that it shows."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, cast

from games.models import AnalysedRound, Analysis

from .job import Graded, joined
from .old_reasons import with_true_reason
from .outlines import Course
from .summary import VERSION, Summary, summarise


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
            results.chances[ply] = _result(course) if is_decided else _without_leavers(course, ply, forecast)
    return results


def _without_leavers(course: Course, ply: int, forecast: Sequence[float]) -> Sequence[float]:
    """The forecast knows only the cards, but a leaver with no partner comes last whatever the points."""
    timeline = course.timeline
    if timeline.rules.teams or not course.left:
        return forecast
    if ply == timeline.last_ply and timeline.finished and course.places:
        return _result(course)
    gone = {leaver.seat for leaver in course.left if leaver.ply < ply}
    if not 0 < len(gone) < len(forecast):
        return forecast
    # The floor keeps the shares defined when the leaver was sure to win.
    return _shares([0 if side in gone else max(chance, 1e-6) for side, chance in enumerate(forecast)])


def _result(course: Course) -> list[float]:
    assert course.places
    return _shares([place == 1 for place in course.places])


def _shares(weights: Sequence[float]) -> list[float]:
    return [round(weight / sum(weights), 3) for weight in weights]


def summary_of(analysis: Analysis, course: Course) -> Summary:
    file_if_missing(analysis, course)
    return cast(Summary, analysis.summary)


def is_filed(analysis: Analysis) -> bool:
    """Earlier versions stored no summary, or one of another kind."""
    summary = analysis.summary or {}
    return summary.get("version") == VERSION and analysis.has_luck == (summary["luck"] is not None)


def file_if_missing(analysis: Analysis, course: Course) -> None:
    """Store the summary of an analysis that is done."""
    if is_filed(analysis):
        return
    grades, forecasts, luck = whole(analysis)
    chances = [_without_leavers(course, ply, forecast) for ply, forecast in enumerate(forecasts)]
    analysis.summary = summarise(course, grades, chances, luck if analysis.has_luck else None)
    if course.places:
        # Only now, so that the last move is not blamed for what a resignation or the clock decided.
        analysis.summary["points"][-1] = (course.timeline.last_ply, _result(course))
    Analysis.objects.filter(pk=analysis.pk, luck_until=analysis.luck_until).update(summary=analysis.summary)
