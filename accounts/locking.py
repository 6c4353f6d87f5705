"""Locks accounts, so that changes which concern the same player happen one after another."""

from collections.abc import Iterable

from .models import User


def lock_users(ids: Iterable[int]) -> dict[int, User]:
    # Without `no_key`, this would also hold up every new seat and rating change of theirs.
    return {user.pk: user for user in User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")}


def lock_user(user_id: int) -> User | None:
    """None if the account has been deleted."""
    user = lock_users([user_id]).get(user_id)
    return user if user and not user.deleted_at else None
