"""The one thread on which sockets and the ticker use the database. It keeps its connection open.

Waking another thread costs more than most jobs do. So a job's result and the changes that it announced go back
to the event loop in one call, and while moves are queueing, so do those of several jobs.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from enum import IntEnum
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection, connections

from .shared_commit import Outcome, attempt, attempt_together, let_other_writers_in

T = TypeVar("T")
Call = tuple[Callable[..., Any], tuple[Any, ...]]

LONGEST_HOLD_SECONDS = 0.01


class Lane(IntEnum):
    # First, so that a long queue is never mistaken for an outage.
    HEARTBEAT = 0
    # Moves and deadlines share a lane, so a move that has arrived is played before its clock runs out.
    PLAY = 1
    # However many pages are connecting, they hold up a move by one job at most.
    ORDINARY = 2


class Job(NamedTuple):
    lane: Lane
    order: int
    run: Callable[[], Any]
    result: "asyncio.Future[Any] | Future[Any]"


# Set when the database has failed a job, until the ticker has given back the time that players lost.
interrupted = threading.Event()

_jobs: PriorityQueue[Job] = PriorityQueue()
_order = count()
_for_loop: list[Call] = []


def in_database(function: Callable[..., T], *arguments: Any, lane: Lane = Lane.ORDINARY) -> "asyncio.Future[T]":
    """Run a service. Jobs run one at a time, and within a lane in the order asked."""
    result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _submit(lane, (function, arguments), result)
    return result


def blocking(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service and hold up the event loop meanwhile, for what must precede any request."""
    result: Future[T] = Future()
    _submit(Lane.HEARTBEAT, (function, arguments), result)
    return result.result()


def _submit(lane: Lane, call: Call, result: "asyncio.Future[Any] | Future[Any]") -> None:
    if _thread.ident is None:
        _thread.start()
    _jobs.put(Job(lane, next(_order), partial(_run, *call), result))


def call_on_loop(loop: asyncio.AbstractEventLoop, function: Callable[..., Any], *arguments: Any) -> None:
    """From any thread. From this one, the call goes along with the running job's result."""
    if threading.current_thread() is _thread:
        _for_loop.append((function, arguments))
    else:
        loop.call_soon_threadsafe(function, *arguments)


def _work() -> None:
    _leave_pool()
    while True:
        first = _jobs.get()
        # In an outage, each shared transaction would wait out the lock, for jobs that may not need it.
        if first.lane is Lane.PLAY and _a_move_is_next() and not interrupted.is_set():
            _play_together(first)
        else:
            _hand_back([first], [attempt(first.run)])


def _play_together(first: Job) -> None:
    taken = [first]

    def queued() -> Iterator[Callable[[], Any]]:
        stop_at = time.monotonic() + LONGEST_HOLD_SECONDS
        yield first.run
        while time.monotonic() < stop_at and not _jobs.empty():
            if (job := _jobs.get()).lane is not Lane.PLAY:
                _jobs.put(job)
                return
            taken.append(job)
            yield job.run

    if outcomes := attempt_together(queued()):
        _hand_back(taken, outcomes)
        if _a_move_is_next():
            let_other_writers_in()
    else:
        # Alone, each meets only its own trouble, so one damaged match holds up no other.
        for job in taken:
            _hand_back([job], [attempt(job.run)])


def _a_move_is_next() -> bool:
    with _jobs.mutex:
        return bool(_jobs.queue) and _jobs.queue[0].lane is Lane.PLAY


def _hand_back(jobs: list[Job], outcomes: list[Outcome]) -> None:
    first = jobs[0].result
    if isinstance(first, Future):
        _settle(first, outcomes[0])
        return
    calls = _for_loop + [(_settle, (job.result, outcome)) for job, outcome in zip(jobs, outcomes, strict=True)]
    _for_loop.clear()
    if not first.get_loop().is_closed():
        first.get_loop().call_soon_threadsafe(_call_all, calls)


def _settle(result: "asyncio.Future[Any] | Future[Any]", outcome: Outcome) -> None:
    if result.cancelled():
        return
    if outcome.error:
        result.set_exception(outcome.error)
    else:
        result.set_result(outcome.value)


def _call_all(calls: list[Call]) -> None:
    for function, arguments in calls:
        function(*arguments)


def _leave_pool() -> None:
    """A connection of its own never queues behind pages, and while PostgreSQL is down it fails at once."""
    options = {name: value for name, value in connection.settings_dict["OPTIONS"].items() if name != "pool"}
    connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


def _run(function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    try:
        return function(*arguments)
    except Error as error:
        if isinstance(error, InterfaceError | OperationalError):
            interrupted.set()
        # The next job connects afresh, which is all it takes to outlive a restart of the database.
        # SQLite's stays: without an open connection, even a read needs room on the disk.
        if connection.vendor != "sqlite":
            connection.close()
        raise


def replace_dead_connections() -> None:
    """Left to itself, the pages' pool finds them one by one, and sleeps for longer after each."""
    if pool := getattr(connections.create_connection("default"), "pool", None):
        pool.check()


_thread = threading.Thread(target=_work, name="database", daemon=True)
