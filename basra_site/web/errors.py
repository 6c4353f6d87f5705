"""Plain answers for a request that is too large, a value the database refuses, and a database that fails."""

import errno
import sys

from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import get_language, get_language_bidi

from . import limits


def status_for(error: BaseException | None) -> int:
    # PostgreSQL takes no NUL in text, and SQLite no integer over 64 bits. Only a request brings either.
    if isinstance(error, DataError) or (isinstance(error, OverflowError) and "SQLite" in str(error)):
        return 400
    disk_is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return 503 if disk_is_full or isinstance(error, InterfaceError | OperationalError) else 500


def _page(status: int) -> HttpResponse:
    """Drawn without the request, since reading its session takes the database."""
    context = {"LANGUAGE_CODE": get_language(), "LANGUAGE_BIDI": get_language_bidi()}
    response = HttpResponse(render_to_string(f"{status}.html", context), status=status)
    if status == 503:
        response["Retry-After"] = "5"
    add_never_cache_headers(response)
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort, which also gets what middleware raises."""
    return _page(status_for(sys.exception()))


class ErrorPageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH", "")
        too_large = length.isdecimal() and (len(length) > 12 or int(length) > limits.BODY_BYTES)
        return _page(413) if too_large else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if (status := status_for(error)) == 500:
            return None
        response = _page(status)
        log_response("%s: %s", response.reason_phrase, request.path, response=response, exception=error)
        return response
