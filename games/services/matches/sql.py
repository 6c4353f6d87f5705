"""The statements that run on every move, every tick, or for every open socket.

They are written by hand because the ORM takes several times longer to build each one than the database takes
to run it. They are the same on SQLite and PostgreSQL, unless they say otherwise.
"""

from collections.abc import Collection, Sized
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from accounts.models import User
from games.models import Match, RatingChange, Seat

M = TypeVar("M", bound=Model)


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
        return cursor.fetchall() if cursor.description else []


def _select(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """For the ticker's reads, which are few enough to go through Django and so show in its query log."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def _marks(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def _where_in(statement: str, values: Collection[Any], *more: Any) -> list[tuple[Any, ...]]:
    return _run(statement.format(_marks(values)), *values, *more) if values else []


def _row_lock() -> str:
    return " FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""


def lock_match(match_id: int) -> int:
    """Lock the match and give its version. On SQLite the transaction already holds the only write lock."""
    rows = _run("SELECT version FROM games_match WHERE id = %s" + _row_lock(), match_id)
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


def append_and_advance(
    match_id: int, version: int, ply: int, seat: int, text: str, now: datetime, due_at: datetime | None, on_clock: bool
) -> bool:
    """A person's move in one statement, on PostgreSQL only. It does nothing unless the match is at this version."""
    statement = (
        "WITH advanced AS (UPDATE games_match SET ply = ply + 1, version = version + 1, due_at = %s, on_clock = %s"
        " WHERE id = %s AND version = %s RETURNING id)"
        " INSERT INTO games_move (match_id, ply, seat, text, author, made_at)"
        " SELECT id, %s, %s, %s, 'person', %s FROM advanced RETURNING id"
    )
    return bool(_run(statement, due_at, on_clock, match_id, version, ply, seat, text, now))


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


def _by_ids(model: type[M], column: str, ids: Collection[int], order: str = "id") -> list[M]:
    if not ids:
        return []
    statement = f"SELECT * FROM {model._meta.db_table} WHERE {column} IN ({_marks(ids)}) ORDER BY {order}"
    return list(model._default_manager.raw(statement, list(ids)))


def matches(match_ids: Collection[int]) -> list[Match]:
    return _by_ids(Match, "id", match_ids)


def seats(match_ids: Collection[int]) -> list[Seat]:
    return _by_ids(Seat, "match_id", match_ids, '"index"')


def users(user_ids: Collection[int]) -> list[User]:
    return _by_ids(User, "id", user_ids)


def ratings(user_ids: Collection[int]) -> dict[tuple[int, str], tuple[float, int]]:
    """The value and the number of matches, by player and pool."""
    rows = _where_in("SELECT user_id, pool, value, matches FROM games_rating WHERE user_id IN ({})", user_ids)
    return {(user_id, pool): (value, played) for user_id, pool, value, played in rows}


def rating_changes(match_id: int) -> list[RatingChange]:
    return _by_ids(RatingChange, "match_id", [match_id])


def rematch_host(match_id: int) -> int | None:
    rows = _run("SELECT host_id FROM games_match WHERE rematch_of_id = %s AND status = 'waiting'", match_id)
    return rows[0][0] if rows else None


def decks(match_id: int) -> list[str]:
    return [deck for (deck,) in _run("SELECT deck FROM games_round WHERE match_id = %s ORDER BY number", match_id)]


def moves(match_id: int, start: int, stop: int) -> list[tuple[str, str]]:
    """The text and the author of each."""
    statement = "SELECT text, author FROM games_move WHERE match_id = %s AND ply >= %s AND ply < %s ORDER BY ply"
    return _run(statement, match_id, start, stop)


def match_ids(codes: Collection[str]) -> dict[str, int]:
    return dict(_where_in("SELECT code, id FROM games_match WHERE code IN ({})", codes))


def session_data(keys: Collection[str], now: datetime) -> dict[str, str]:
    statement = "SELECT session_key, session_data FROM django_session WHERE session_key IN ({}) AND expire_date > %s"
    return dict(_where_in(statement, keys, now))


def lock_matches(ids: Collection[int]) -> dict[int, str]:
    """Lock the matches in the order of their ids, and give their statuses."""
    return dict(_where_in("SELECT id, status FROM games_match WHERE id IN ({}) ORDER BY id" + _row_lock(), ids))


def seats_with_presence(ids: Collection[int]) -> list[tuple[int, int, int, bool, bool]]:
    """For each person's seat at these matches: its id, match and player, whether it is away, and if it has a socket."""
    statement = (
        "SELECT id, match_id, user_id, away_since IS NOT NULL,"
        " EXISTS (SELECT 1 FROM games_presence p WHERE p.match_id = s.match_id AND p.user_id = s.user_id)"
        " FROM games_seat s WHERE match_id IN ({}) AND user_id IS NOT NULL"
    )
    return _where_in(statement, ids)


def waiting_duels(user_id: int, origin: str) -> list[int]:
    """The player's undealt matches of this origin that have someone in both seats."""
    statement = (
        "SELECT m.id FROM games_seat s JOIN games_match m ON m.id = s.match_id"
        " WHERE s.user_id = %s AND s.ended_at IS NULL AND m.status = 'waiting' AND m.origin = %s"
        " AND (SELECT count(*) FROM games_seat WHERE match_id = m.id) = 2"
    )
    return [match_id for (match_id,) in _run(statement, user_id, origin)]


def rated_seats_since(user_ids: Collection[int], since: datetime) -> list[tuple[int, int, int, bool]]:
    """The match, player, seat and whether it has teams, for these players' rated matches that began since then."""
    statement = (
        'SELECT m.id, s.user_id, s."index", m.teams FROM games_seat s JOIN games_match m ON m.id = s.match_id'
        " WHERE s.user_id IN ({}) AND (s.ended_at IS NULL OR s.ended_at > %s) AND m.rated AND m.started_at > %s"
    )
    return _where_in(statement, user_ids, since, since)


def versions(match_ids: list[int]) -> dict[int, int]:
    return dict(_where_in("SELECT id, version FROM games_match WHERE id IN ({})", match_ids))


def valid_sessions(keys: list[str], now: datetime) -> set[str]:
    return set(session_data(keys, now))


def active_passwords(user_ids: list[int]) -> dict[int, str]:
    return dict(_where_in("SELECT id, password FROM accounts_user WHERE id IN ({}) AND is_active", user_ids))


def session_is_valid(session_key: str, user_id: int, password_hash: str, now: datetime) -> bool:
    """Whether the session still exists, and its account is active with the password it signed in with."""
    return bool(
        _run(
            "SELECT 1 FROM django_session s, accounts_user u WHERE s.session_key = %s AND s.expire_date > %s"
            " AND u.id = %s AND u.password = %s AND u.is_active",
            *(session_key, now, user_id, password_hash),
        )
    )
