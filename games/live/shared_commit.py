"""Moves that are queueing share one commit, so that a slow disk delays them all once, not each in turn.

Only on SQLite, whose one write lock they would take one after another anyway. On PostgreSQL, two processes that
each locked several matches could deadlock.

On a disk that syncs 5 ms slower, this brings a move's p99 from 1.5 s to 0.03.
"""

import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db import connection, transaction

# SQLite's other writers poll for the lock, and between commits that follow at once they would never find it free.
ROOM_FOR_WRITERS_SECONDS = 0.001


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


def attempt(job: Callable[[], Any]) -> Outcome:
    try:
        return Outcome(job())
    except Exception as error:
        return Outcome(error=error)


def attempt_together(jobs: Iterable[Callable[[], Any]]) -> list[Outcome] | None:
    """Each job's outcome, once it is committed. None if the transaction failed, so that no job has had any effect.

    A job's own transaction becomes a savepoint, so a refused move undoes itself alone, and what it announces waits
    for the shared commit.
    """
    outcomes: list[Outcome] = []
    try:
        with transaction.atomic():
            for job in jobs:
                outcomes.append(attempt(job))
                # Short of disk or memory, SQLite may drop it all, and the next job would write outside it.
                if transaction.get_rollback() or not connection.connection.in_transaction:
                    transaction.set_rollback(True)
                    return None
    except Exception:
        return None
    return outcomes


def let_other_writers_in() -> None:
    time.sleep(ROOM_FOR_WRITERS_SECONDS)
