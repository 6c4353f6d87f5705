"""Moves that are queueing share one commit, so that a slow disk delays them all once, not each in turn.

Only on SQLite, whose one write lock they would take one after another anyway. On PostgreSQL, two processes that
each locked several matches could deadlock.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db import InterfaceError, OperationalError, connection, transaction


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None


def attempt(job: Callable[[], Any]) -> Outcome:
    try:
        return Outcome(job())
    except Exception as error:
        return Outcome(error=error)


def attempt_together(jobs: Iterable[Callable[[], Any]]) -> list[Outcome]:
    """Each job's outcome, once it is committed. If this raises, none was.

    A job's own transaction becomes a savepoint, so a refused move undoes itself alone, and what it announces waits
    for the shared commit.
    """
    if connection.vendor != "sqlite":
        return [attempt(job) for job in jobs]
    outcomes = []
    with transaction.atomic():
        for job in jobs:
            outcomes.append(outcome := attempt(job))
            # SQLite may have dropped the whole transaction, and the next job would then write outside it.
            if isinstance(outcome.error, InterfaceError | OperationalError):
                raise outcome.error
            if transaction.get_rollback():
                raise OperationalError("a transaction that several moves shared was rolled back")
    return outcomes
