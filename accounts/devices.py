"""Remembers the browsers in which an account has been signed in, so that a stranger's guesses cannot lock them out.

The cookie holds a mark for each account: a device's number, signed together with the account's stored password. It
names nobody and signs nobody in, and a new password makes every older mark worthless.
"""

import secrets
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

COOKIE = "basra_device"
# A family may share a phone.
MOST_ACCOUNTS = 8
RENEWED_AFTER_DAYS = 30


def known_device(request: HttpRequest, stored_password: str) -> str | None:
    """This browser's number, if it has been signed in to the account whose stored password this is."""
    for mark in _read(request)[1]:
        device = mark.partition("-")[0]
        if constant_time_compare(mark, _mark(device, stored_password)):
            return device
    return None


def _read(request: HttpRequest) -> tuple[str, list[str]]:
    """The period in which the cookie was set, and its marks, newest first."""
    period, *marks = request.COOKIES.get(COOKIE, "").split(".")
    return period, [mark for mark in marks[:MOST_ACCOUNTS] if mark.isascii() and len(mark) < 64]


def _digest(text: str) -> str:
    return salted_hmac(COOKIE, text, algorithm="sha256").hexdigest()[:24]


def _mark(device: str, stored_password: str) -> str:
    return f"{device}-{_digest(f'{device}:{stored_password}')}"


class KnownDeviceMiddleware:
    """Marks any browser that is signed in, however it came to be, and keeps the cookie from expiring while it is."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        user = request.user
        if not (user.is_authenticated and user.has_profile):
            return response
        period, marks = _read(request)
        this_period = str(timezone.now().toordinal() // RENEWED_AFTER_DAYS)
        if not known_device(request, user.password):
            # One number for a session, or whoever borrowed it could collect any number of allowances.
            marks.insert(0, _mark(_digest(request.session.session_key or secrets.token_hex()), user.password))
        elif period == this_period:
            return response
        response.set_cookie(
            COOKIE,
            ".".join([this_period, *marks[:MOST_ACCOUNTS]]),
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response
