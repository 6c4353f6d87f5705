"""Guests: players with a session but no password, profile or rating."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.utils.translation import get_language

from . import names, preferences
from .hooks import name_wanted
from .models import User
from .spelling import LONGEST_TYPED


def make_guest(request: HttpRequest, name: str) -> User:
    """Raises ValidationError for a name that could not be registered either. One that is taken is fine."""
    if len(name) > LONGEST_TYPED:
        raise names.too_long(names.LONGEST)
    if name := " ".join(User.normalize_username(name).split()):
        names.validate_name(name)
        names.refuse_regulars_name(name)
        name_wanted.send(name)
    return User.objects.create_user(
        # Names cannot contain a full stop, so this holds none against registration.
        f"guest.{secrets.token_hex(10)}",
        guest_name=name or str(100 + secrets.randbelow(900)),
        language=get_language(),
        **preferences.of_visitor(request),
    )


def set_guest_aside(request: HttpRequest) -> None:
    """Lets a guest use the sign-up and sign-in pages, which turn away anyone who is signed in."""
    if isinstance(request.user, User) and request.user.is_guest:
        request.guest, request.user = request.user, AnonymousUser()  # type: ignore[attr-defined]


def guest_of(request: HttpRequest) -> User | None:
    """The guest who is signing up or signing in."""
    return getattr(request, "guest", None)


def account_required(view: Callable[..., Any]) -> Callable[..., Any]:
    """Like `login_required`, but a guest is led to sign-up."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        if isinstance(request.user, User) and request.user.is_guest:
            return redirect_to_login(request.get_full_path(), "account_signup")
        return view(request, **arguments)

    return guarded
