"""Locks that keep incompatible server processes off one database.

Without Redis a process takes an exclusive lock, and with Redis a shared one. The lock is held on a dedicated database
connection, so it is released as soon as the process dies.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from filelock import FileLock

# The first key of each of our advisory locks on PostgreSQL.
_SERVING, _SECRET_KEY, _MIGRATING = 0xBA5A1, 0xBA5A2, 0xBA5A3
# How long to wait for the locks of a process that has just been killed.
_PATIENCE_SECONDS = 2

_TAKEN = (
    "another Basra process is serving this database, and processes need Redis to hear of each other's moves;"
    " stop the other one, or set REDIS_URL for all of them"
)
_OTHER_KEY = (
    "another Basra process is serving this database with a different secret key, so each would sign the other's"
    " players out; give all of them the same BASRA_SECRET_KEY, or the same BASRA_DATA_DIR"
)


class _FileClaim:
    """Locks an empty SQLite file beside the database, because SQLite has shared locks on every platform."""

    def __init__(self) -> None:
        path = f"{connection.settings_dict['NAME']}.serving"
        self._holder = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            self._holder.execute("PRAGMA journal_mode=OFF")
            self._holder.execute("BEGIN" if settings.REDIS_URL else "BEGIN EXCLUSIVE")
            self._holder.execute("SELECT count(*) FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise ImproperlyConfigured(_TAKEN) from None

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
            holder.close()
            raise ImproperlyConfigured(_TAKEN) from None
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
def sole_migrator() -> Iterator[None]:
    """Processes that start together migrate one after another."""
    if connection.vendor == "postgresql":
        with closing(_connect()) as holder:
            holder.execute(f"SELECT pg_advisory_lock({_MIGRATING}, 0)")
            yield
    else:
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
