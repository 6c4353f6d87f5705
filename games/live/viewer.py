"""Who is at the other end of a socket."""

from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import timezone
from django.utils.translation import get_language_from_request

from accounts.sessions import read_sessions, users_of
from games.services.matches import sql

Scope = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Viewer:
    language: str
    user_id: int | None = None
    session_key: str = field(default="", repr=False)
    password_hash: str = field(default="", repr=False)

    def is_still_signed_in(self) -> bool:
        assert self.user_id is not None
        return sql.session_is_valid(self.session_key, self.user_id, self.password_hash, timezone.now())


def no_longer_signed_in(viewers: set[Viewer]) -> set[Viewer]:
    """`is_still_signed_in`, for many at once."""
    keys = sql.valid_sessions([viewer.session_key for viewer in viewers], timezone.now())
    passwords = sql.active_passwords([viewer.user_id or 0 for viewer in viewers])
    return {
        one for one in viewers if one.session_key not in keys or passwords.get(one.user_id or 0) != one.password_hash
    }


def header(scope: Scope, name: bytes) -> str:
    return next((value.decode("latin-1") for key, value in scope["headers"] if key == name), "")


def is_from_this_site(scope: Scope) -> bool:
    """Browsers always name the page that opens a socket. Other programs need not, and carry no one's cookies."""
    origin = header(scope, b"origin").lower()
    if not origin or origin == settings.PUBLIC_URL.lower():
        return True
    schemes = ("https",) if scope.get("scheme") == "wss" else ("http", "https")
    return origin in [f"{scheme}://{header(scope, b'host').lower()}" for scheme in schemes]


def identify_all(scopes: list[Scope]) -> list[Viewer]:
    """Sign sockets in as pages would be, and keep only what is needed to check that again later."""
    requests = [_request_of(scope) for scope in scopes]
    keys = [request.COOKIES.get(settings.SESSION_COOKIE_NAME, "") for request in requests]
    sessions = read_sessions(keys)
    users = users_of([sessions.get(key, {}) for key in keys])
    languages = map(get_language_from_request, requests)
    return [
        Viewer(user.language or language, user.pk, key, user.password) if user else Viewer(language)
        for user, key, language in zip(users, keys, languages, strict=True)
    ]


def _request_of(scope: Scope) -> HttpRequest:
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return request
