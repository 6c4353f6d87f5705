"""Locks that keep incompatible server processes off one database.

Without Redis a process takes an exclusive lock, and with Redis a shared one. The lock is held on a dedicated database
connection, so it is released as soon as the process dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from filelock import FileLock

# The first key of each of our advisory locks on PostgreSQL.
_SERVING, _SECRET_KEY, _MIGRATING, _COPYING = 0xBA5A1, 0xBA5A2, 0xBA5A3, 0xBA5A4
# How long to wait for the locks of a process that has just been killed.
_PATIENCE_SECONDS = 2

_TAKEN = (
    "another Basra process is serving this database, and processes need Redis to hear of each other's moves;"
    " stop the other one, or set REDIS_URL for all of them"
)
_RUNNING = "the site is running, or is being moved or restored; stop every Basra process on its database first"
_CLOSED = "this database is being moved or restored; start the site when that has ended"
_OTHER_KEY = (
    "another Basra process is serving this database with a different secret key, so each would sign the other's"
    " players out; give all of them the same BASRA_SECRET_KEY, or the same BASRA_DATA_DIR"
)


def _lock_file(suffix: str, exclusive: bool, seconds: float = _PATIENCE_SECONDS) -> sqlite3.Connection | None:
    """Locks an empty SQLite file beside the database, because SQLite has shared locks on every platform."""
    path = f"{connection.settings_dict['NAME']}.{suffix}"
    holder = sqlite3.connect(path, timeout=seconds, isolation_level=None, check_same_thread=False)
    try:
        holder.execute("PRAGMA journal_mode=OFF")
        holder.execute("BEGIN EXCLUSIVE" if exclusive else "BEGIN")
        holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        holder.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return None
    return holder


class _FileClaim:
    def __init__(self) -> None:
        self._holder = _lock_file("serving", exclusive=not settings.REDIS_URL)
        if not self._holder:
            if not (is_open := _lock_file("closed", exclusive=False, seconds=0)):
                raise ImproperlyConfigured(_CLOSED)
            is_open.close()
            raise ImproperlyConfigured(_TAKEN)

    def renew(self) -> None:
        """Nothing to do: a file lock lasts as long as the process."""


class _PostgresClaim:
    def __init__(self) -> None:
        self._holder = self._take()

    def _take(self) -> Any:
        from psycopg.errors import LockNotAvailable

        holder, mark = _connect(), int(settings.SITE_MARK[:7], 16)
        lock = "pg_advisory_lock_shared" if settings.REDIS_URL else "pg_advisory_lock"
        try:
            holder.execute(f"SET lock_timeout = '{_PATIENCE_SECONDS}s'")
            holder.execute(f"SELECT {lock}({_SERVING}, 0), pg_advisory_lock_shared({_SECRET_KEY}, {mark})")
        except LockNotAvailable:
            is_open = holder.execute(f"SELECT pg_try_advisory_lock_shared({_SERVING}, 1)").fetchone()[0]
            holder.close()
            raise ImproperlyConfigured(_TAKEN if is_open else _CLOSED) from None
        other_keys = holder.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database d ON d.oid = database WHERE datname = current_database()"
            f" AND locktype = 'advisory' AND classid = {_SECRET_KEY} AND objid <> {mark}"
        )
        if other_keys.fetchone():
            holder.close()
            raise ImproperlyConfigured(_OTHER_KEY)
        return holder

    def renew(self) -> None:
        """Take the claim again if PostgreSQL has restarted."""
        with connection.wrap_database_errors:
            try:
                self._holder.execute("SELECT 1")
            except connection.Database.OperationalError:  # type: ignore[attr-defined]
                self._holder.close()
                self._holder = self._take()


def _connect() -> Any:
    import psycopg

    return psycopg.connect(**connection.get_connection_params(), autocommit=True)


@cache
def claim() -> _FileClaim | _PostgresClaim:
    return _PostgresClaim() if connection.vendor == "postgresql" else _FileClaim()


@contextmanager
def no_server() -> Iterator[None]:
    """Refuses while a server runs, and keeps any from starting. The second lock only tells that one why."""
    with ExitStack() as held:
        if connection.vendor == "postgresql":
            from psycopg.errors import LockNotAvailable

            holder = held.enter_context(closing(_connect()))
            holder.execute(f"SET lock_timeout = '{_PATIENCE_SECONDS}s'")
            try:
                holder.execute(f"SELECT pg_advisory_lock({_SERVING}, 0), pg_advisory_lock({_SERVING}, 1)")
            except LockNotAvailable:
                raise ImproperlyConfigured(_RUNNING) from None
        else:
            for suffix in ("serving", "closed"):
                if not (lock := _lock_file(suffix, exclusive=True)):
                    raise ImproperlyConfigured(_RUNNING)
                held.callback(lock.close)
        yield


def sole_migrator() -> AbstractContextManager[None]:
    """Processes that start together migrate one after another."""
    return _in_turn(_MIGRATING, "migrate.lock")


def sole_copier() -> AbstractContextManager[None]:
    """Backups and restores take turns. Whoever needs both locks takes `sole_migrator` first."""
    return _in_turn(_COPYING, "backup.lock")


@contextmanager
def _in_turn(key: int, file_name: str) -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors, closing(_connect()) as holder:
            holder.execute(f"SELECT pg_advisory_lock({key}, 0)")
            yield
    else:
        with FileLock(settings.DATA_DIR / file_name):
            yield
