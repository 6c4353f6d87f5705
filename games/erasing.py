"""Erases a deleted player from everything that `stores` declares."""

from accounts.models import User
from games.feature import stored_rows


def erase(user: User) -> None:
    for rows in stored_rows():
        if rows.owner and not rows.kept:
            rows.model._default_manager.filter(**{rows.owner: user.pk}).delete()
        elif rows.blanked:
            rows.model._default_manager.filter(**{rows.owner: user.pk}).update(**rows.blanked)
