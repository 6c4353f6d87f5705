"""Finds who is signed in without the ORM, which would otherwise be half the cost of a small request.

This module is the site's SESSION_ENGINE. It stores sessions exactly as Django's database engine does.
"""

from collections.abc import Collection, Sequence
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from basra_site.web import rows

from .models import User

Session = dict[str, Any]


class SessionStore(db.SessionStore):
    """Do not rename this class: its name is part of every stored session's signature."""

    def load(self) -> Session:
        key = self.session_key or ""
        # Django's `load` also clears the key of a session that does not exist.
        return read_sessions([key]).get(key) or super().load()


def read_sessions(keys: Collection[str]) -> dict[str, Session]:
    """The contents of each session that exists and has not expired."""
    statement = "SELECT session_key, session_data FROM django_session WHERE session_key IN (%s) AND expire_date > %s"
    found = rows.run(statement, [key for key in keys if key.isalnum()], timezone.now())
    return {key: SessionStore().decode(data) for key, data in found}


def users_of(sessions: Sequence[Any]) -> list[User | None]:
    """The user signed in to each session, or None. It makes the same checks as Django's `get_user`."""
    ids = [int(session.get(auth.SESSION_KEY, 0)) for session in sessions]
    users = {user.pk: user for user in rows.select(User, "id IN (%s) AND is_active", set(ids) - {0})}
    return [
        users[pk] if pk in users and _is_signed_in(users[pk], session) else None
        for pk, session in zip(ids, sessions, strict=True)
    ]


def deactivated_user_of(session: Any) -> User | None:
    """The user who was signed in to this session until their account was deactivated, if it still is."""
    if auth.SESSION_KEY in session:
        for user in rows.select(
            User, "id = %s AND NOT is_active AND session_epoch > 0", int(session[auth.SESSION_KEY])
        ):
            before = copy(user)
            before.session_epoch -= 1
            if _is_signed_in(before, session):
                return user
    return None


def _is_signed_in(user: User, session: Session) -> bool:
    has_backend = session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
    return has_backend and constant_time_compare(session.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash())
