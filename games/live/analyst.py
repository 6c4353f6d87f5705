"""Works through the requested analyses in the background."""

import asyncio
import logging
import time

from django.utils import timezone

from games.services.review import queue
from games.services.review.job import grade_next
from games.services.workers.pool import workers

from .database import in_database

logger = logging.getLogger(__name__)

# How often an idle process looks for work that another one left behind.
LOOK_SECONDS = 5
ROOM_SECONDS = 0.05
LONGEST_JOB_SECONDS = 120

_next_look = 0.0


async def step() -> None:
    """Work until nothing is due: one small job at a time, and only while a worker is free of live bots."""
    global _next_look
    if not queue.requested.is_set() and time.monotonic() < _next_look:
        return
    queue.requested.clear()
    _next_look = time.monotonic() + LOOK_SECONDS
    while claimed := await _claim_when_there_is_room():
        try:
            job = workers.submit(grade_next, claimed.record, claimed.start)
            result = await asyncio.wait_for(asyncio.wrap_future(job), LONGEST_JOB_SECONDS)
        except Exception as error:
            logger.warning("Analysis %d failed after move %d: %r", claimed.analysis_id, claimed.start, error)
            await in_database(queue.note_failure, claimed, timezone.now())
            queue.requested.set()
            return
        await in_database(queue.save, claimed, result, timezone.now())


async def _claim_when_there_is_room() -> queue.Claim | None:
    while workers.backlog >= workers.size:
        await asyncio.sleep(ROOM_SECONDS)
    return await in_database(queue.claim, timezone.now())
