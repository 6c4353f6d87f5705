"""The statements that run on every move, every tick, or for every open socket.

They are written by hand because the ORM takes several times longer to build each one than the database takes
to run it. They are the same on SQLite and PostgreSQL, but for the row lock.
"""

from collections.abc import Sized
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections

from games.models import Match


def _run(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Straight to the driver, since Django's cursor wrappers also cost more than these statements do."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    adapt = database.ops.adapt_datetimefield_value
    if database.vendor == "sqlite":
        statement = statement.replace("%s", "?")
    with database.wrap_database_errors:
        cursor = database.connection.execute(statement, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return cursor.fetchall() if statement.startswith("SELECT") else []


def _select(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """For the ticker's reads, which are few enough to go through Django and so show in its query log."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def lock_match(match_id: int) -> int:
    """Lock the match and give its version. On SQLite the transaction already holds the only write lock."""
    row_lock = " FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    rows = _run("SELECT version FROM games_match WHERE id = %s" + row_lock, match_id)
    if not rows:
        raise Match.DoesNotExist
    return int(rows[0][0])


def append_move(match_id: int, ply: int, seat: int, text: str, author: str, now: datetime) -> None:
    _run(
        "INSERT INTO games_move (match_id, ply, seat, text, author, made_at) VALUES (%s, %s, %s, %s, %s, %s)",
        *(match_id, ply, seat, text, str(author), now),
    )


def advance_match(match_id: int, ply: int, version: int, due_at: datetime | None, on_clock: bool) -> None:
    _run(
        "UPDATE games_match SET ply = %s, version = %s, due_at = %s, on_clock = %s WHERE id = %s",
        *(ply, version, due_at, on_clock, match_id),
    )


def due_matches(now: datetime, most: int, process_id: UUID) -> list[int]:
    """The matches that this process should act on, the longest overdue first.

    A person's clock does not run out until every other process with a socket at the table has stamped the heartbeat
    since. One that has died never does, and the clock is renewed when that is noticed.
    """
    rows = _select(
        "SELECT id FROM games_match m WHERE due_at <= %s AND NOT (on_clock AND EXISTS ("
        " SELECT 1 FROM games_presence s JOIN games_process p ON p.id = s.process_id"
        " WHERE s.match_id = m.id AND p.id <> %s AND p.beat_at < m.due_at"
        ")) ORDER BY due_at LIMIT %s",
        *(connection.ops.adapt_datetimefield_value(now), process_id.hex, most),
    )
    return [match_id for (match_id,) in rows]


def _marks(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def versions(match_ids: list[int]) -> dict[int, int]:
    return dict(_run(f"SELECT id, version FROM games_match WHERE id IN ({_marks(match_ids)})", *match_ids))


def valid_sessions(keys: list[str], now: datetime) -> set[str]:
    statement = f"SELECT session_key FROM django_session WHERE session_key IN ({_marks(keys)}) AND expire_date > %s"
    return {key for (key,) in _run(statement, *keys, now)}


def active_passwords(user_ids: list[int]) -> dict[int, str]:
    return dict(
        _run(f"SELECT id, password FROM accounts_user WHERE id IN ({_marks(user_ids)}) AND is_active", *user_ids)
    )


def session_is_valid(session_key: str, user_id: int, password_hash: str, now: datetime) -> bool:
    """Whether the session still exists, and its account is active with the password it signed in with."""
    return bool(
        _run(
            "SELECT 1 FROM django_session s, accounts_user u WHERE s.session_key = %s AND s.expire_date > %s"
            " AND u.id = %s AND u.password = %s AND u.is_active",
            *(session_key, now, user_id, password_hash),
        )
    )
