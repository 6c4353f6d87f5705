"""Background tasks and periodic jobs. A task that fails is logged."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)

Step = Callable[[], Awaitable[None]]

# The loop holds its tasks only weakly.
_running: set[asyncio.Task[None]] = set()
_periodic: list[tuple[float, Step]] = []


def spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_ended)


def _ended(task: asyncio.Task[None]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()) and not isinstance(error, Error):
        logger.error("A background task failed.", exc_info=error)


def periodic(seconds: float) -> Callable[[Step], Step]:
    """Register a job for every server process to repeat, with this pause between runs."""

    def register(step: Step) -> Step:
        _periodic.append((seconds, step))
        return step

    return register


def start_periodic() -> None:
    for seconds, step in _periodic:
        spawn(every(seconds, step))


async def every(seconds: float, step: Step) -> None:
    """Repeat a step for as long as the server runs, even after it fails."""
    while True:
        try:
            await step()
        except Error:
            # The ticker reports the database's outages, once each.
            logger.debug("The database did not answer %s.", step.__qualname__)
        except Exception:
            logger.exception("%s failed.", step.__qualname__)
        await asyncio.sleep(seconds)


def cancel_all() -> None:
    for task in list(_running):
        task.cancel()
