"""What every route of the API shares: its queue, its limit, its errors and its paging."""

import re
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl, quote

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.translation import override
from django.views.decorators.csrf import csrf_exempt

from basra_site.web import limits
from basra_site.web.addresses import public_address
from basra_site.web.queues import Queue, served_by
from basra_site.web.too_many import network_of

REQUESTS = limits.Rate("api", 120, 60)
USUAL_ROWS, MOST_ROWS = 50, 100
# One thread for all programs, so that however many there are, they take no page's turn.
PROGRAMS = Queue("programs", 1, 300, 16)

View = Callable[..., HttpResponseBase]


class ApiError(Exception):
    def __init__(self, status: HTTPStatus, cause: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(cause)
        self.status, self.headers = status, headers


def bad_value(name: str, must_be: str) -> ApiError:
    return ApiError(HTTPStatus.BAD_REQUEST, f"{name} must be {must_be}.")


def bad_cursor() -> ApiError:
    return bad_value("cursor", "one that this list gave in next")


def too_many(cause: str, seconds: int) -> ApiError:
    return ApiError(HTTPStatus.TOO_MANY_REQUESTS, cause, {"Retry-After": str(seconds)})


def as_json(document: dict[str, Any], **options: Any) -> JsonResponse:
    return JsonResponse(document, json_dumps_params={"ensure_ascii": False}, **options)


def endpoint(view: View) -> View:
    """The view must never look at `request.user`."""

    @served_by(PROGRAMS)
    @csrf_exempt
    @wraps(view)
    def answer(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        try:
            if request.method not in ("GET", "HEAD"):
                raise ApiError(HTTPStatus.METHOD_NOT_ALLOWED, "The API only reads.", {"Allow": "GET, HEAD, OPTIONS"})
            if wait := limits.spend((REQUESTS, network_of(request))):
                raise too_many(f"An address may make {REQUESTS.most} requests in {REQUESTS.seconds} seconds.", wait)
            with override("en"):
                response = view(request, **arguments)
        except ApiError as error:
            response = as_json({"error": str(error)}, status=error.status, headers=error.headers)
        response["Cache-Control"], response["Content-Language"] = "no-store", "en"
        return response

    return answer


@endpoint
def no_such_route(request: HttpRequest) -> HttpResponseBase:
    raise ApiError(HTTPStatus.NOT_FOUND, "There is no such route. /api/openapi.json lists them.")


def rows_asked(request: HttpRequest) -> int:
    text = request.GET.get("limit") or str(USUAL_ROWS)
    if not (re.fullmatch("[0-9]{1,3}", text) and 1 <= int(text) <= MOST_ROWS):
        raise bad_value("limit", f"a whole number from 1 to {MOST_ROWS}")
    return int(text)


def cursor_asked(request: HttpRequest) -> str:
    """A client may also send the whole of `next` as its cursor."""
    _, is_address, cursor = request.GET.get("cursor", "").rpartition("?")
    if is_address and not (cursor := dict(parse_qsl(cursor)).get("cursor", "")):
        raise bad_cursor()
    return cursor


def next_address(request: HttpRequest, cursor: str | None) -> str | None:
    if cursor is None:
        return None
    query = request.GET.copy()
    query["cursor"] = cursor
    return public_address(request, f"{quote(request.path)}?{query.urlencode(safe=':')}")
