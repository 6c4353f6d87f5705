"""Doing the workers' part of an analysis in the test's own process."""

from django.utils import timezone

from games.analysis import grades as grading
from games.services.matches.records import record_of
from games.services.review import queue
from games.services.review.job import grade_next


def work(jobs=100):
    while jobs and (claimed := queue.claim(timezone.now())):
        queue.save(claimed, grade_next(claimed.record, claimed.start), timezone.now())
        jobs -= 1


def analysed(match):
    queue.request(match, record_of(match))
    work()
    return [grading.Grade.from_dict(grade) for grade in queue.find(match).grades]
