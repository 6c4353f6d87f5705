"""The one thread on which sockets and the ticker use the database. It keeps its connection open.

Waking another thread costs more than most jobs do. So a job's result and the changes that it announced go back
to the event loop in one call.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection, connections

T = TypeVar("T")
Call = tuple[Callable[..., Any], tuple[Any, ...]]


class Lane(IntEnum):
    # First, so that a long queue is never mistaken for an outage.
    HEARTBEAT = 0
    # Moves and deadlines share a lane, so a move that has arrived is played before its clock runs out.
    PLAY = 1
    # However many pages are connecting, they hold up a move by one job at most.
    ORDINARY = 2


# Set when the database has failed a job, until the ticker has given back the time that players lost.
interrupted = threading.Event()

_jobs: PriorityQueue[tuple[Lane, int, Call, "asyncio.Future[Any] | Future[Any]"]] = PriorityQueue()
_order = count()
_after_job: list[Call] = []


def in_database(function: Callable[..., T], *arguments: Any, lane: Lane = Lane.ORDINARY) -> "asyncio.Future[T]":
    """Run a service. Jobs run one at a time, and within a lane in the order asked."""
    result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _jobs.put((lane, next(_order), (function, arguments), result))
    return result


def blocking(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service and hold up the event loop meanwhile, for what must precede any request."""
    result: Future[T] = Future()
    _jobs.put((Lane.HEARTBEAT, next(_order), (function, arguments), result))
    return result.result()


def call_on_loop(loop: asyncio.AbstractEventLoop, function: Callable[..., Any], *arguments: Any) -> None:
    """From any thread. From this one, the call goes along with the running job's result."""
    if threading.current_thread() is _thread:
        _after_job.append((function, arguments))
    else:
        loop.call_soon_threadsafe(function, *arguments)


def _work() -> None:
    _leave_pool()
    while True:
        _, _, (function, arguments), result = _jobs.get()
        if result.cancelled():
            continue
        try:
            outcome: Call = (result.set_result, (_run(function, arguments),))
        except Exception as error:
            outcome = (result.set_exception, (error,))
        if isinstance(result, Future):
            outcome[0](*outcome[1])
        elif not result.get_loop().is_closed():
            result.get_loop().call_soon_threadsafe(_finish, result, _after_job.copy(), outcome)
            _after_job.clear()


def _finish(result: "asyncio.Future[Any]", calls: list[Call], outcome: Call) -> None:
    for function, arguments in calls if result.cancelled() else (*calls, outcome):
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
_thread.start()
