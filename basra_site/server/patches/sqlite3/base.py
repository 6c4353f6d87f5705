"""Django's SQLite backend, with a queue for the write transactions of one process.

SQLite's writers poll for the lock, sleeping for up to 100 ms between tries. In a rush of pages that write, a
live move could miss the lock again and again.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from basra_site.web.threads import is_live_thread

from . import bulk_ids

_writer = threading.Lock()
# Pages queue here first, so a live move waits for one page at most.
_next_page = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    _held: ExitStack | None = None

    if not base.DatabaseWrapper.features_class.can_return_columns_from_insert:
        features_class, ops_class = bulk_ids.Features, bulk_ids.Operations

    def set_autocommit(self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False) -> None:
        """`atomic` turns autocommit off to begin, and on again after the commit or the rollback."""
        self.ensure_connection()
        held, self._held = self._held or ExitStack(), None
        with held:
            if autocommit:
                # Django runs the `on_commit` hooks below, and one that writes needs the lock.
                held.close()
            else:
                held.enter_context(self._turn_to_write())
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
            if not autocommit:
                self._held = held.pop_all()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        held = []
        try:
            for lock in (_writer,) if is_live_thread() else (_next_page, _writer):
                if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                    raise OperationalError("database is locked")
                held.append(lock)
            yield
        finally:
            for lock in reversed(held):
                lock.release()

    @contextmanager
    def bare_transaction(self) -> Iterator[None]:
        """See `rows.bare_transaction`."""
        if self.connection is None:
            self.ensure_connection()
        with self._turn_to_write(), self.wrap_database_errors, self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._held:
                self._held.close()
