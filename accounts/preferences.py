"""A player's preferences: on the account, or in cookies for a visitor."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.functional import SimpleLazyObject

from .avatars import AVATARS
from .hooks import Visit, motion_changed
from .models import Speech, Theme, User

FORGOTTEN = "basra.forgotten_cookies"
_SWITCH = {"on": True, "off": False}
# For each preference, the values that a request may send, and what is stored for each.
CHOICES: dict[str, dict[str, Any]] = {
    "theme": {theme: theme for theme in Theme.values},
    "avatar": {avatar: avatar for avatar in ("", *AVATARS)},
    "sound": _SWITCH,
    "four_colour": _SWITCH,
    "confirm_moves": _SWITCH,
    "auto_flip": _SWITCH,
    "phrases": _SWITCH,
    "brisk": _SWITCH,
    "speech": {speech: speech for speech in ("", *Speech.values)},
}
DEFAULTS = {name: User._meta.get_field(name).get_default() for name in CHOICES}  # type: ignore[union-attr]


def of_visitor(request: HttpRequest) -> dict[str, Any]:
    return {
        name: choices.get(request.COOKIES.get(_cookie(name), ""), DEFAULTS[name]) for name, choices in CHOICES.items()
    }


def current(request: HttpRequest) -> dict[str, Any]:
    # An error page may be drawn before the middleware has set request.user.
    user = getattr(request, "user", None)
    if user and user.is_authenticated:
        return {name: getattr(user, name) for name in CHOICES}
    return of_visitor(request)


def context(request: HttpRequest) -> dict[str, Any]:
    return {"preferences": SimpleLazyObject(lambda: current(request))}


def keep(request: HttpRequest, response: HttpResponse, name: str, choice: str) -> None:
    if isinstance(user := request.user, User):
        change = {name: CHOICES[name][choice]}
        if User.objects.filter(pk=user.pk).exclude(**change).update(**change) and name == "brisk":
            motion_changed.send(user)
    else:
        remember(response, _cookie(name), choice)


def forget_visitor(visit: Visit) -> None:
    """Once someone has signed in or out, a visitor's choices in this browser are not the next person's."""
    forget(visit.request, *map(_cookie, CHOICES))


def forget(request: HttpRequest, *cookies: str) -> None:
    """Has the response to this request delete these cookies."""
    request.META.setdefault(FORGOTTEN, set()).update(request.COOKIES.keys() & cookies)


def remember(response: HttpResponseBase, cookie: str, value: str) -> None:
    response.set_cookie(
        cookie,
        value,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


def _cookie(name: str) -> str:
    return f"basra_{name}"
