"""A finished analysis, filed so that a review reads only its summary and the rounds that it shows."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple, cast

from django.db import IntegrityError, transaction

from games.models import AnalysedRound, Analysis

from .outlines import Course
from .summary import VERSION, Summary, summarise


class Results(NamedTuple):
    """Both by ply: the grade of the move that led to a position, and the chances there."""

    grades: dict[int, dict[str, Any]]
    chances: dict[int, Sequence[float]]


def file(analysis: Analysis, course: Course) -> None:
    """Store a finished analysis's summary and its rounds."""
    analysis.refresh_from_db(fields=["grades", "chances", "luck", "luck_until"])
    grades, chances = analysis.grades, _without_leavers(course, analysis.chances)
    summary = summarise(course, grades, chances, analysis.luck if analysis.has_luck else None)
    if course.places:
        # Only now, so that the last move is not blamed for what a resignation or the clock decided.
        chances[-1] = _shares([place == 1 for place in course.places])
        summary["points"][-1] = (course.timeline.last_ply, chances[-1])
    analysis.summary = summary
    rounds = [
        AnalysedRound(analysis=analysis, number=number, grades=grades[start:end], chances=chances[start : end + 1])
        for number, (start, end) in enumerate(pairwise(course.timeline.starts))
    ]
    # Another request may have filed it, or removed its upload.
    with suppress(IntegrityError), transaction.atomic():
        AnalysedRound.objects.bulk_create(
            rounds, update_conflicts=True, update_fields=["chances"], unique_fields=["analysis", "number"]
        )
        Analysis.objects.filter(pk=analysis.pk).update(summary=analysis.summary)


def _without_leavers(course: Course, chances: Sequence[Sequence[float]]) -> list[Sequence[float]]:
    """The forecast knows only the cards, but a leaver with no partner comes last whatever the points."""
    chart = list(chances)
    if course.timeline.rules.teams or not course.left:
        return chart
    for ply, forecast in enumerate(chances):
        gone = {leaver.seat for leaver in course.left if leaver.ply < ply}
        if gone and len(gone) < len(forecast):
            # The floor keeps the shares defined when the leaver was sure to win.
            chart[ply] = _shares([0 if side in gone else max(chance, 1e-6) for side, chance in enumerate(forecast)])
    if course.timeline.finished and course.places:
        chart[-1] = _shares([place == 1 for place in course.places])
    return chart


def _shares(weights: Sequence[float]) -> list[float]:
    return [round(weight / sum(weights), 3) for weight in weights]


def summary_of(analysis: Analysis, course: Course) -> Summary:
    file_if_missing(analysis, course)
    return cast(Summary, analysis.summary)


def in_rounds(analysis: Analysis, course: Course, rounds: range) -> Results:
    file_if_missing(analysis, course)
    results = Results({}, {})
    for share in AnalysedRound.objects.filter(analysis=analysis, number__gte=rounds.start, number__lt=rounds.stop):
        start = course.timeline.starts[share.number]
        results.grades.update(enumerate(share.grades, start + 1))
        results.chances.update(enumerate(share.chances, start))
    return results


def is_filed(analysis: Analysis) -> bool:
    """Earlier versions stored no summary, or one of another kind."""
    summary = analysis.summary or {}
    return summary.get("version") == VERSION and analysis.has_luck == (summary["luck"] is not None)


def file_if_missing(analysis: Analysis, course: Course) -> None:
    if not is_filed(analysis):
        file(analysis, course)
