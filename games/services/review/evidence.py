"""What an analysed match says about the level of each person in it."""

from itertools import pairwise
from typing import NamedTuple

from basra_site.web.hooks import Hook
from games.analysis.level.choices import Choice, Evidence
from games.analysis.level.estimate import Played
from games.models import Analysis, Match

from .course import Course
from .results import whole


class GradedMatch(NamedTuple):
    match: Match
    # As `rounds_played` gives them.
    played: dict[int, list[Played]]


# Sent in the transaction that stores a match's last choices, under the lock of its analysis. That may happen again
# when the grading's version rises. The match may be void.
match_graded = Hook[GradedMatch]()


def own_choices(analysis: Analysis, course: Course) -> dict[int, Choice]:
    """By the position after each move: those that count for a level. The analysis must be complete."""
    if course.has_unmarked_hints:
        return {}
    grades = enumerate(whole(analysis).grades, 1)
    return {ply: Choice(*grade["choice"]) for ply, grade in grades if grade.get("choice") and course.is_own_move(ply)}


def rounds_played(analysis: Analysis, course: Course) -> dict[int, list[Played]]:
    """By each person's seat, an entry for each round. One in which nothing counts has no `evidence.choices`."""
    timeline, choices = course.timeline, own_choices(analysis, course)

    def played(seat: int, start: int, end: int) -> Played:
        own = (choices[ply] for ply in range(start + 1, end + 1) if ply in choices and timeline.mover(ply) == seat)
        return Played(timeline.rules.players == 2, Evidence.of(own))

    people = (seat for seat in range(timeline.rules.players) if seat not in course.bots)
    return {seat: [played(seat, *ends) for ends in pairwise(timeline.starts)] for seat in people}


def announce(analysis_id: int, course: Course) -> None:
    analysis = Analysis.objects.select_related("match").defer("summary").get(pk=analysis_id)
    if analysis.match:
        match_graded.send(GradedMatch(analysis.match, rounds_played(analysis, course)))
