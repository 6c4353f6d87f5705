"""The job that moves tournaments on."""

import asyncio
import logging

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games.extension import in_database, spawn, workers

from . import progress
from .formats.pairing import next_round
from .models import Tournament

logger = logging.getLogger(__name__)

PAUSE_AFTER_FAULT_SECONDS = 30

_running: set[int] = set()


async def _move_on(tournament_id: int) -> None:
    try:
        while True:
            has_more, state = await in_database(progress.step, tournament_id, timezone.now())
            if state:
                meetings = await asyncio.wrap_future(workers.submit(next_round, state))
                await in_database(progress.store_round, tournament_id, state, meetings, timezone.now())
            elif not has_more:
                return
    except Tournament.DoesNotExist:
        # An evening cup whose last entrant withdrew just before its hour.
        return
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("Tournament %d could not be moved on.", tournament_id)
        await asyncio.sleep(PAUSE_AFTER_FAULT_SECONDS)
    finally:
        _running.discard(tournament_id)


async def move_all_on() -> None:
    for tournament_id in set(await in_database(progress.due, timezone.now())) - _running:
        _running.add(tournament_id)
        spawn(_move_on(tournament_id))
