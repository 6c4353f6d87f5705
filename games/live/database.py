"""The one thread on which sockets and the ticker use the database. It keeps its connection open."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection, connections

T = TypeVar("T")

# Set when the database has failed a job, until the ticker has given back the time that players lost.
interrupted = threading.Event()


def _leave_pool() -> None:
    """A connection of its own never queues behind pages, and while PostgreSQL is down it fails at once."""
    options = {name: value for name, value in connection.settings_dict["OPTIONS"].items() if name != "pool"}
    connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


_thread = ThreadPoolExecutor(1, "database", initializer=_leave_pool)
_ordinary_jobs = asyncio.Lock()


async def in_database(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service. Jobs run one at a time, in the order asked."""
    async with _ordinary_jobs:
        return await urgently(function, *arguments)


async def urgently(function: Callable[..., T], *arguments: Any) -> T:
    """For moves and clocks, which wait behind one ordinary job at most, however many pages are connecting."""
    return await asyncio.get_running_loop().run_in_executor(_thread, _run, function, arguments)


def blocking(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service and hold up the event loop meanwhile, for what must precede any request."""
    return _thread.submit(_run, function, arguments).result()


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
