"""Which lessons are finished. A cookie holds them, and so does the account if there is one."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.preferences import remember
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


@receiver(user_logged_in)
def _keep_with_account(request: HttpRequest, user: User, **_: Any) -> None:
    _store(user, _in_cookie(request))


def _in_cookie(request: HttpRequest) -> set[str]:
    return set(request.COOKIES.get(COOKIE, "").split(".")) & LESSONS.keys()


def _store(user: User, slugs: Iterable[str]) -> None:
    rows = [FinishedLesson(user=user, lesson=slug) for slug in slugs]
    FinishedLesson.objects.bulk_create(rows, ignore_conflicts=True)
