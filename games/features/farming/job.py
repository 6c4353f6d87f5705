"""Runs the search inside the server, on a thread of its own, so that no move queues behind it."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connections
from django.utils import timezone

from games.live.tasks import periodic

from . import search

T = TypeVar("T")

logger = logging.getLogger(__name__)

EVERY_SECONDS = 60
# Each step is followed by a rest this many times as long, so the search takes a tenth of one core at most.
REST = 9
# A step that waited for the database was not working.
LONGEST_REST_SECONDS = 1

_thread = ThreadPoolExecutor(1, "farming")


@periodic(EVERY_SECONDS)
async def look_for_farms() -> None:
    try:
        while batch := await _step(search.claim, timezone.now()):
            for player_id, pool in batch.players:
                await _step(_examine, player_id, pool)
            await _step(search.finish, batch)
    finally:
        # On PostgreSQL, this gives the connection back to the pages' pool.
        _thread.submit(connections.close_all)


async def _step(function: Callable[..., T], *arguments: Any) -> T:
    began = time.monotonic()
    result = await asyncio.wrap_future(_thread.submit(function, *arguments))
    await asyncio.sleep(min(REST * (time.monotonic() - began), LONGEST_REST_SECONDS))
    return result


def _examine(player_id: int, pool: str) -> None:
    try:
        search.examine(player_id, pool, timezone.now())
    except Error:
        # The batch is tried again when its lease ends.
        raise
    except Exception:
        # One damaged history must not stop the search for everyone after it.
        logger.exception("Player %d could not be examined for farming.", player_id)
