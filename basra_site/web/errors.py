"""Error pages for a request that is too large, a value the database refuses, a failed database and an overload."""

import errno
import sys
from functools import cache

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import get_language, get_language_bidi, get_language_from_request, override

from . import limits, overload


def status_for(error: BaseException | None) -> int:
    # PostgreSQL takes no NUL in text, and SQLite no integer over 64 bits. Only a request brings either.
    if isinstance(error, DataError) or (isinstance(error, OverflowError) and "SQLite" in str(error)):
        return 400
    disk_is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return 503 if disk_is_full or isinstance(error, InterfaceError | OperationalError) else 500


@cache
def _html(name: str, language: str) -> str:
    """Drawn without the request, since reading its session takes the database."""
    with override(language):
        return render_to_string(f"{name}.html", {"LANGUAGE_CODE": language, "LANGUAGE_BIDI": get_language_bidi()})


def _response(html: str, status: int) -> HttpResponse:
    response = HttpResponse(html, status=status)
    if status == 503:
        response["Retry-After"] = overload.RETRY_AFTER_SECONDS
    add_never_cache_headers(response)
    return response


def page(status: int, language: str = "") -> HttpResponse:
    return _response(_html(str(status), language or get_language()), status)


def is_longer_than(request: HttpRequest, most_bytes: int) -> bool:
    length = request.META.get("CONTENT_LENGTH", "")
    # `int` refuses thousands of digits.
    return bool(length.isdecimal() and float(length) > most_bytes)


def overloaded(request: HttpRequest) -> HttpResponse:
    """Cheap enough for the event loop."""
    return _response(_html("site/overloaded", get_language_from_request(request)), 503)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which also gets what middleware raises."""
    return page(status_for(sys.exception()))


class ErrorPageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return page(413) if is_longer_than(request, limits.BODY_BYTES) else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (status := status_for(error)) == 500:
            return None
        response = page(status)
        log_response("%s: %s", response.reason_phrase, request.path, response=response, exception=error)
        return response
