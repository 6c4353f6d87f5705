"""The one thread on which sockets and the ticker use the database. It keeps its connection open."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "database")


async def in_database(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service. Jobs run one at a time, in the order asked."""
    return await asyncio.get_running_loop().run_in_executor(_thread, _run, function, arguments)


def _run(function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    try:
        return function(*arguments)
    except Error:
        # The next job connects afresh, which is all it takes to outlive a restart of the database.
        connection.close()
        raise
