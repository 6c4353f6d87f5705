"""The hand-written statements of moves, ticks and sockets."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from basra_site.web.rows import bare_transaction, on_postgres, row_lock, run
from games.models import Match

# The first key of a person's advisory lock, which no other kind of lock may share.
_CLOCKS = 0xC10C


def lock_match(match_id: int) -> int:
    """Lock the match and give its version."""
    found = run("SELECT version FROM games_match WHERE id = %s" + row_lock("NO KEY UPDATE"), match_id)
    if not found:
        raise Match.DoesNotExist
    return int(found[0][0])


def lock_matches(ids: Collection[int]) -> dict[int, str]:
    """Lock the matches in the order of their ids, and give their statuses."""
    return dict(run("SELECT id, status FROM games_match WHERE id IN (%s) ORDER BY id" + row_lock("NO KEY UPDATE"), ids))


def lock_clocks(user_ids: Collection[int], *, wait: bool) -> bool:
    """Lock these people against any other transaction that would start a clock for them, and say whether it could.

    It is not their rows that are locked, since a ban holds one of those while it waits for their matches.
    """
    if not on_postgres():
        return True
    take = "pg_advisory_xact_lock(%s, %s) IS NOT NULL" if wait else "pg_try_advisory_xact_lock(%s, %s)"
    return all(run(f"SELECT {take}", _CLOCKS, user_id % 2**31)[0][0] for user_id in sorted(user_ids))


def append_move(match_id: int, ply: int, seat: int, text: str, author: str, now: datetime) -> None:
    run(
        "INSERT INTO games_move (match_id, ply, seat, text, author, made_at) VALUES (%s, %s, %s, %s, %s, %s)",
        *(match_id, ply, seat, text, str(author), now),
    )


def advance_match(match_id: int, ply: int, version: int, due_at: datetime | None, on_clock: bool) -> None:
    run(
        "UPDATE games_match SET ply = %s, version = %s, due_at = %s, on_clock = %s WHERE id = %s",
        *(ply, version, due_at, on_clock, match_id),
    )


def append_and_advance(
    match_id: int, version: int, ply: int, seat: int, text: str, now: datetime, due_at: datetime | None, on_clock: bool
) -> bool:
    """Stores a person's move, if the match is at this version. On PostgreSQL it is one statement."""
    advance = (
        "UPDATE games_match SET ply = ply + 1, version = version + 1, due_at = %s, on_clock = %s"
        " WHERE id = %s AND version = %s"
    )
    if not on_postgres():
        with bare_transaction():
            # SQLite before 3.35 has no RETURNING.
            run(advance, due_at, on_clock, match_id, version)
            if advanced := run("SELECT changes()") == [(1,)]:
                append_move(match_id, ply, seat, text, "person", now)
        return advanced
    statement = (
        f"WITH advanced AS ({advance} RETURNING id)"
        " INSERT INTO games_move (match_id, ply, seat, text, author, made_at)"
        " SELECT id, %s, %s, %s, 'person', %s FROM advanced RETURNING id"
    )
    return bool(run(statement, due_at, on_clock, match_id, version, ply, seat, text, now))


def due_matches(now: datetime, most: int, process_id: UUID) -> list[int]:
    """The matches that this process should act on, the longest overdue first.

    A person's clock does not run out until every other process with a socket at the table has stamped the heartbeat
    since. One that has died never does, and the clock is renewed when that is noticed.
    """
    found = run(
        "SELECT id FROM games_match m WHERE due_at <= %s AND NOT (on_clock AND EXISTS ("
        " SELECT 1 FROM games_presence s JOIN games_process p ON p.id = s.process_id"
        " WHERE s.match_id = m.id AND p.id <> %s AND p.beat_at < m.due_at"
        ")) ORDER BY due_at LIMIT %s",
        *(now, process_id.hex, most),
    )
    return [match_id for (match_id,) in found]


def versions(match_ids: list[int]) -> dict[int, int]:
    return dict(run("SELECT id, version FROM games_match WHERE id IN (%s)", match_ids))


def match_ids(codes: Collection[str]) -> dict[str, int]:
    return dict(run("SELECT code, id FROM games_match WHERE code IN (%s)", codes))


def ratings(user_ids: Collection[int]) -> dict[tuple[int, str], tuple[float, int]]:
    """The value and the number of matches, by player and pool."""
    found = run("SELECT user_id, pool, value, matches FROM games_rating WHERE user_id IN (%s)", user_ids)
    return {(user_id, pool): (value, played) for user_id, pool, value, played in found}


def decks(match_id: int) -> list[str]:
    return [deck for (deck,) in run("SELECT deck FROM games_round WHERE match_id = %s ORDER BY number", match_id)]
