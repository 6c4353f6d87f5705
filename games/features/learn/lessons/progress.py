"""Which lessons are finished. The account holds them, or for a visitor a cookie, until they sign in."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from games.extension import Visit, forget, guest_of, remember
from games.features.learn.models import FinishedLesson

from .course import LESSONS

COOKIE = "basra_lessons"


def finished(request: HttpRequest) -> set[str]:
    if not isinstance(request.user, User):
        return _in_cookie(request)
    return _stored(request.user)


def finish(request: HttpRequest, response: HttpResponse, slug: str) -> None:
    if isinstance(request.user, User):
        _store(request.user, [slug])
    else:
        remember(response, COOKIE, ".".join(sorted(_in_cookie(request) | {slug})))


def keep_with_account(visit: Visit) -> None:
    guest = guest_of(visit.request)
    _store(visit.user, _in_cookie(visit.request) | (_stored(guest) if guest else set()))
    forget_cookie(visit)


def forget_cookie(visit: Visit) -> None:
    """Otherwise its lessons would go to the next person who signs in here."""
    forget(visit.request, COOKIE)


def _stored(user: User) -> set[str]:
    return set(FinishedLesson.objects.filter(user=user).values_list("lesson", flat=True))


def _in_cookie(request: HttpRequest) -> set[str]:
    return set(request.COOKIES.get(COOKIE, "").split(".")) & LESSONS.keys()


def _store(user: User, slugs: Iterable[str]) -> None:
    rows = [FinishedLesson(user=user, lesson=slug) for slug in slugs]
    FinishedLesson.objects.bulk_create(rows, ignore_conflicts=True)
