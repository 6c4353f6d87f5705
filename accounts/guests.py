"""Guests: players with a session but no password, profile or rating."""

import re
import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language, gettext

from . import names, preferences
from .hooks import name_wanted
from .locking import lock_user
from .models import EarlierName, User
from .spelling import LONGEST_TYPED

MOST_CORRECTIONS = 3
# Keyboards differ in which apostrophe they type.
_APOSTROPHES = re.compile("['`\u2018\u2019\u02bc]")
# Arabic keyboards and pasted contacts bring these marks of direction, which nobody sees.
_UNSEEN = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def as_username(guest_name: str) -> str:
    """Only a guest's name, which is in no address and signs nobody in, may have an apostrophe."""
    return " ".join(_APOSTROPHES.sub("", guest_name).split())


def _checked(typed: str) -> str:
    """The name to store, which may be empty. Raises ValidationError for one that could not be registered either, but
    for its apostrophes. One that is taken is fine."""
    if len(typed) > LONGEST_TYPED:
        raise names.too_long(names.LONGEST)
    # Normalising would turn an acute accent, which some type for an apostrophe, into a space and a mark.
    name = " ".join(User.normalize_username(_UNSEEN.sub("", typed).replace("\u00b4", "'")).split())
    if len(name) > names.LONGEST:
        raise names.too_long(names.LONGEST)
    # An apostrophe may hide a refused word by splitting it, or by joining it to another.
    for reading in dict.fromkeys([as_username(name), as_username(_APOSTROPHES.sub(" ", name))]) if name else ():
        names.validate_name(reading)
        names.refuse_regulars_name(reading)
        name_wanted.send(reading)
    return name


def make_guest(request: HttpRequest, name: str) -> User:
    """Raises ValidationError for a name that is refused."""
    name = _checked(name)
    return User.objects.create_user(
        # Names cannot contain a full stop, so this holds none against registration.
        f"guest.{secrets.token_hex(10)}",
        guest_name=name or str(100 + secrets.randbelow(900)),
        language=get_language(),
        **preferences.of_visitor(request),
    )


@transaction.atomic
def name_guest(user: User, typed: str) -> None:
    """A guest may give a name and correct it a few times, but not once an operator has removed it."""
    name, guest = _checked(typed), lock_user(user.pk)
    if not name or not guest or name == guest.guest_name:
        return
    earlier = EarlierName.objects.filter(user=guest).count()
    was_removed = earlier and guest.guest_name.isdecimal()
    if not guest.is_guest or was_removed or earlier >= MOST_CORRECTIONS:
        raise ValidationError(gettext("Your name can no longer be changed."), code="named")
    guest.guest_name = name
    guest.save(update_fields=["guest_name"])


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
