"""Background tasks. One that fails is logged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]

# The loop holds its tasks only weakly.
_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_ended)


def _ended(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, Error):
        logger.error("A background task failed.", exc_info=error)


async def every(seconds: float, step: Step, name: str) -> None:
    """Repeat a step for as long as the server runs, even after it fails."""
    while True:
        try:
            await step()
        except Error:
            # The ticker reports the database's outages, once each.
            logger.debug("The database did not answer %s.", name)
        except Exception:
            logger.exception("%s failed.", name)
        await asyncio.sleep(seconds)


def cancel_all() -> None:
    for task in list(_running):
        task.cancel()
