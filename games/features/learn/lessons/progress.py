"""Which lessons are finished. A cookie holds them, and so does the account if there is one."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.extension import Visit, remember
from games.features.learn.models import FinishedLesson

from .course import LESSONS

COOKIE = "basra_lessons"


def finished(request: HttpRequest) -> set[str]:
    if not request.user.is_authenticated:
        return _in_cookie(request)
    return _in_cookie(request) | set(FinishedLesson.objects.filter(user=request.user).values_list("lesson", flat=True))


def finish(request: HttpRequest, response: HttpResponse, slug: str) -> None:
    slugs = _in_cookie(request) | {slug}
    remember(response, COOKIE, ".".join(sorted(slugs)))
    if isinstance(request.user, User):
        _store(request.user, slugs)


def keep_with_account(visit: Visit) -> None:
    _store(visit.user, _in_cookie(visit.request))


def _in_cookie(request: HttpRequest) -> set[str]:
    return set(request.COOKIES.get(COOKIE, "").split(".")) & LESSONS.keys()


def _store(user: User, slugs: Iterable[str]) -> None:
    rows = [FinishedLesson(user=user, lesson=slug) for slug in slugs]
    FinishedLesson.objects.bulk_create(rows, ignore_conflicts=True)
