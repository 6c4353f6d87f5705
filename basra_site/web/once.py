"""Makes every form safe to send twice, as a double tap on a slow line does.

`{% csrf_token %}` adds a random `once` field. When the same form comes again with the same values, the view does not
run. The browser gets the first answer's redirect and cookies, which it dropped when it sent the form again.
The answer is kept in the cache, so without Redis a restart forgets it. A request with no such field always runs.
"""

import hashlib
import logging
import secrets
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, SimpleCookie
from django.shortcuts import resolve_url
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.safestring import SafeString

from . import errors

logger = logging.getLogger(__name__)

FIELD = "once"
REMEMBERED_SECONDS = 120
LONGEST_WAIT_SECONDS = 30
_SIGNED_IN = "-in"
_RUNNING = "running"


def field_for(user: object) -> SafeString:
    mark = _SIGNED_IN if getattr(user, "has_profile", False) else ""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(16) + mark)


def was_signed_in(request: HttpRequest) -> bool:
    """Whether the form was drawn for an account. It only decides which page is shown, and proves nothing."""
    return request.POST.get(FIELD, "").endswith(_SIGNED_IN)


class Answer(NamedTuple):
    location: str
    cookies: SimpleCookie
    # The CSRF cookie before and after. Another browser must not be given this one's session.
    browsers: tuple[str, str]


class OnceMiddleware:
    """Goes outside the session's and CSRF's middleware, since the first answer may have changed both cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if request.method != "POST" or not browser or "HX-Request" in request.headers or FIELD not in request.POST:
            return self.get_response(request)
        key, deadline = _key_of(request), time.monotonic() + LONGEST_WAIT_SECONDS
        while not cache.add(key, _RUNNING, LONGEST_WAIT_SECONDS):
            if isinstance(answer := cache.get(key), Answer):
                return _repeated(answer) if browser in answer.browsers else self.get_response(request)
            if time.monotonic() > deadline:
                logger.error("A form for %s was sent again, and its first sending has not ended.", request.path)
                return errors.overloaded(request)
            time.sleep(0.05)
        response = self.get_response(request)
        if _was_carried_out(response):
            renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
            browsers = (browser, renewed.value if renewed else browser)
            cache.set(key, Answer(response["Location"], response.cookies, browsers), REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response


def _key_of(request: HttpRequest) -> str:
    """Keyed with the site's secret, because the values may include a password."""
    values = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    files = []
    for file in [file for _, sent in request.FILES.lists() for file in sent]:
        files.append(hashlib.sha256(file.read()).hexdigest())
        file.seek(0)
    return "once:" + salted_hmac(FIELD, ascii((request.get_full_path(), values, files)), algorithm="sha256").hexdigest()


def _was_carried_out(response: HttpResponse) -> bool:
    """A refused form is drawn again, and one from a session that has ended leads to sign-in or sign-up."""
    entrances = (resolve_url(settings.LOGIN_URL) + "?", resolve_url("account_signup") + "?")
    return response.status_code == HTTPStatus.FOUND and not response["Location"].startswith(entrances)


def _repeated(answer: Answer) -> HttpResponse:
    response = HttpResponseRedirect(answer.location)
    response.cookies = answer.cookies
    return response
