"""Who is at the other end of a socket."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from accounts.sessions import SignIn, signed_in_to, still_valid
from basra_site.web.hosts import is_own_host

Scope = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Viewer:
    language: str
    user_id: int | None = None
    sign_in: SignIn | None = None

    def is_still_signed_in(self) -> bool:
        return bool(self.sign_in and still_valid([self.sign_in]))


def no_longer_signed_in(viewers: set[Viewer]) -> set[Viewer]:
    valid = set(still_valid([viewer.sign_in for viewer in viewers if viewer.sign_in]))
    return {viewer for viewer in viewers if viewer.sign_in not in valid}


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def is_from_this_site(scope: Scope) -> bool:
    """Browsers always name the page that opens a socket. Other programs need not, and carry no one's cookies."""
    origin = header(scope, b"origin").lower()
    if not origin or origin == settings.PUBLIC_URL.lower():
        return True
    schemes = ("https",) if scope.get("scheme") == "wss" else ("http", "https")
    host = header(scope, b"host").lower()
    return origin in [f"{scheme}://{host}" for scheme in schemes] and is_own_host(host)


def identify_all(scopes: list[Scope]) -> list[Viewer]:
    """Sign sockets in as pages would be, and keep only what is needed to check that again later."""
    requests = [_request_of(scope) for scope in scopes]
    keys = [request.COOKIES.get(settings.SESSION_COOKIE_NAME, "") for request in requests]
    signed_in, viewers = signed_in_to(keys), []
    for key, language in zip(keys, map(get_language_from_request, requests), strict=True):
        sign_in, user = signed_in.get(key, (None, None))
        viewers.append(Viewer(user.language or language, user.pk, sign_in) if user else Viewer(language))
    return viewers


def _request_of(scope: Scope) -> HttpRequest:
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return request
