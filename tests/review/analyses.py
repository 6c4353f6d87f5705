"""Doing the workers' part of an analysis in the test's own process."""

from django.utils import timezone

from games.analysis.grades import Grade
from games.services.review import claims, job, queue, results
from games.services.review.outlines import course_of


def request(source, user=None):
    return queue.request(source, course_of(source).timeline, user and user.pk)


def first_moves(claimed, count):
    return claimed._replace(plies=claimed.plies[:count])


def searched(claimed):
    return job.joined(map(job.run, claimed.jobs()))


def store(claimed, found):
    if claims.save(claimed, found, timezone.now()) and claimed.is_last:
        if found := claims.to_sum_up(claimed):
            results.file_if_missing(found[0], claimed.course)
        claims.tell_finished(claimed)


def work(find=searched):
    while claimed := claims.claim(timezone.now()):
        store(claimed, find(claimed))


def analysed(source, find=searched):
    """Its grades. Whatever else is queued stays there."""
    request(source)
    while queue.find(source).is_running:
        store(claimed := claims.claim(timezone.now()), find(claimed))
    return [Grade.from_dict(grade) for grade in results.whole(queue.find(source)).grades]


def taken_from(grades, chances):
    """In place of `searched`, for findings that the test has made up."""

    def find(claimed):
        start, stop = claimed.plies.start, claimed.plies.stop
        return job.Graded(grades[start:stop], chances[start + 1 if start else 0 : stop + 1])

    return find
