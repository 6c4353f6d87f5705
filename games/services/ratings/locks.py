"""The locks on ratings, in the order in which they are taken. On SQLite a transaction already holds them all.

A match can change the ratings of people who are not in it, since it can make one of its players their independent
opponent. Who they are is known only once the players' histories stand still. So the players are locked first, and then
every rating that may be written, all in one statement.
"""

from collections.abc import Collection

from django.db import connection

from games.models import Rating

# PostgreSQL's advisory locks have a key of two numbers. These are the first.
_PLAYERS, _NEWCOMERS = 2001, 2002


def has_row_locks() -> bool:
    return connection.vendor == "postgresql"


def _lock(kind: int, keys: list[int]) -> None:
    # The ORM has no advisory locks.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, id) FROM unnest(%s::int[]) AS id", [kind, keys])


def lock_players(user_ids: Collection[int]) -> None:
    """Keeps anyone else from adding to these players' histories. It needs no row, so it covers a first match too."""
    if has_row_locks():
        _lock(_PLAYERS, sorted(user_ids))


def lock_newcomers() -> None:
    """Keeps anyone else from adding a rated player to the site."""
    if has_row_locks():
        _lock(_NEWCOMERS, [0])


def lock_ratings(user_ids: Collection[int]) -> list[Rating]:
    """These players' ratings in every pool."""
    return list(Rating.objects.filter(user__in=user_ids).order_by("user_id", "pk").select_for_update(no_key=True))
