"""Runs the search inside the server, on a thread of its own, so that no move queues behind it."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.db import Error
from django.utils import timezone

from games.extension import in_own_thread

from . import search

T = TypeVar("T")

logger = logging.getLogger(__name__)

# Each step is followed by a rest this many times as long, so the search takes a tenth of one core at most.
REST = 9
# A step that waited for the database was not working.
LONGEST_REST_SECONDS = 1


async def look_for_farms() -> None:
    while batch := await _step(search.claim, timezone.now()):
        for player_id, pool in batch.players:
            await _step(_examine, player_id, pool)
        await _step(search.finish, batch)


async def _step(function: Callable[..., T], *arguments: Any) -> T:
    began = time.monotonic()
    result = await in_own_thread(function, *arguments)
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
