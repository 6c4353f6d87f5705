"""Each side's chances, once leavers and the result are counted."""

from collections.abc import Sequence

from .course import Course


def without_leavers(course: Course, ply: int, forecast: Sequence[float]) -> Sequence[float]:
    """The forecast knows only the cards, but a leaver with no partner comes last whatever the points."""
    timeline = course.timeline
    if timeline.rules.teams or not course.left:
        return forecast
    if ply == timeline.last_ply and timeline.finished and course.places:
        return final_chances(course)
    gone = {leaver.seat for leaver in course.left if leaver.ply < ply}
    if not 0 < len(gone) < len(forecast):
        return forecast
    # The floor keeps the shares defined when the leaver was sure to win.
    return _shares([0 if side in gone else max(chance, 1e-6) for side, chance in enumerate(forecast)])


def final_chances(course: Course) -> list[float]:
    assert course.places
    return _shares([place == 1 for place in course.places])


def _shares(weights: Sequence[float]) -> list[float]:
    return [round(weight / sum(weights), 3) for weight in weights]
