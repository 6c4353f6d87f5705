"""Who is signed in, for pages, sockets and every move. The ORM would be a third of the cost of a small request.

This module is the site's SESSION_ENGINE. It stores sessions as Django's database engine does, and notes whose each is.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from secrets import compare_digest
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.db import transaction
from django.utils import timezone

from basra_site.web import rows

from .models import SessionOwner, User

Session = dict[str, Any]

MOST_CLEARED_AT_ONCE = 500
# allauth notes here the name that was typed, even for a sign-in that it then refuses. The site has no use for it.
_NOT_STORED = "account_authentication_methods"


class SessionStore(db.SessionStore):
    """Do not rename this class: its name is part of every stored session's signature."""

    def load(self) -> Session:
        key = self.session_key or ""
        # Django's `load` also clears the key of a session that does not exist.
        return _read([key]).get(key) or super().load()

    def encode(self, session_dict: Session) -> str:
        return super().encode({key: value for key, value in session_dict.items() if not key.startswith(_NOT_STORED)})

    def save(self, must_create: bool = False) -> None:
        with transaction.atomic():
            super().save(must_create)
            if self.session_key and (user_id := self.get(auth.SESSION_KEY)):
                owner = SessionOwner(session_id=self.session_key, user_id=user_id)
                SessionOwner.objects.bulk_create(
                    [owner], update_conflicts=True, update_fields=["user"], unique_fields=["session"]
                )


def clear_expired(now: datetime) -> bool:
    sessions = SessionStore.get_model_class().objects
    keys = list(sessions.filter(expire_date__lt=now).values_list("pk", flat=True)[:MOST_CLEARED_AT_ONCE])
    sessions.filter(pk__in=keys).delete()
    return len(keys) == MOST_CLEARED_AT_ONCE


@dataclass(frozen=True, slots=True)
class SignIn:
    """What a session says of its user. It may no longer hold."""

    user_id: int
    session_key: str = field(repr=False)
    auth_hash: str = field(repr=False)

    def fits(self, password: str, epoch: int) -> bool:
        return compare_digest(self.auth_hash, _auth_hash(password, epoch))


@lru_cache(maxsize=4096)
def _auth_hash(password: str, epoch: int) -> str:
    return User(password=password, session_epoch=epoch).get_session_auth_hash()


def _read(keys: Collection[str]) -> dict[str, Session]:
    statement = "SELECT session_key, session_data FROM django_session WHERE session_key IN (%s) AND expire_date > %s"
    found = rows.run(statement, [key for key in keys if key.isalnum()], timezone.now())
    return {key: SessionStore().decode(data) for key, data in found}


def sign_in_of(session: Any, key: str | None) -> SignIn | None:
    if key and session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        return SignIn(int(session.get(auth.SESSION_KEY, 0)), key, session.get(auth.HASH_SESSION_KEY, ""))
    return None


@lru_cache
def _checking(count: int, columns: str) -> str:
    return (
        f"WITH asked (number, asked_key, asked_id) AS (VALUES {', '.join(['(%s)'] * count)})"
        f" SELECT number, password, session_epoch, {columns} FROM asked JOIN accounts_user ON id = asked_id"
        " JOIN django_session ON session_key = asked_key WHERE is_active AND expire_date > %s"
    )


def _check(asked: Sequence[SignIn], columns: str) -> list[tuple[SignIn, list[Any]]]:
    """The one check of a session, which is that of Django's `get_user`: it has not ended, its user is active, and
    their password is the one that it signed in with. Gives those that pass, with these columns of the user."""
    values = [(number, one.session_key, one.user_id) for number, one in enumerate(asked)]
    found = rows.run(_checking(len(asked), columns), *values, timezone.now()) if asked else []
    return [(asked[number], rest) for number, password, epoch, *rest in found if asked[number].fits(password, epoch)]


def still_valid(sign_ins: Sequence[SignIn]) -> list[SignIn]:
    return [one for one, _ in _check(sign_ins, "id")]


def users_of(sign_ins: Sequence[SignIn]) -> dict[SignIn, User]:
    return {one: rows.build(User, row) for one, row in _check(sign_ins, rows.columns_of(User))}


def signed_in_to(keys: Collection[str]) -> dict[str, tuple[SignIn, User]]:
    """For each of these sessions that someone is signed in to."""
    sign_ins = [sign_in for key, session in _read(keys).items() if (sign_in := sign_in_of(session, key))]
    return {one.session_key: (one, user) for one, user in users_of(sign_ins).items()}


def deactivated_user_of(session: Any) -> User | None:
    """The user who was signed in to this session until their account was deactivated, if it still is."""
    if sign_in := sign_in_of(session, session.session_key):
        for user in User.objects.filter(pk=sign_in.user_id, is_active=False, session_epoch__gt=0):
            if sign_in.fits(user.password, user.session_epoch - 1):
                return user
    return None
