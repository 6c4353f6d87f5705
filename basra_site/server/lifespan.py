"""Starts and stops the background work with Daphne, which has no ASGI lifespan."""

import asyncio
import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from twisted.internet import reactor

from basra_site.web import overload
from games.bots import readiness
from games.feature import Job
from games.live import runtime
from games.services.workers import preparation

from . import other_versions, process_locks, startup
from .arriving import arriving
from .backups import job as backups
from .patches import daphne

logger = logging.getLogger(__name__)

RENEW_CLAIM_SECONDS = 2


def attach_to_daphne() -> None:
    """Only registers callbacks, so nothing starts until Daphne's reactor runs."""
    twisted: Any = reactor
    # The first thing on the event loop, so that no request is read before it.
    twisted.callWhenRunning(lambda: asyncio.get_event_loop().call_soon(_start))
    daphne.after_last_request.append(runtime.stop)


def _start() -> None:
    try:
        # `basra serve` has prepared already; plain `daphne` and `runserver` have not.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(startup.prepare).result()
    except Exception as error:
        if not isinstance(error, CommandError | ImproperlyConfigured):
            logger.exception("The server could not start.")
        _exit_with(error)
    runtime.start(
        Job(1, overload.check_recovery),
        Job(1, arriving.refuse_the_slow),
        Job(RENEW_CLAIM_SECONDS, _renew_claim),
        Job(3600, other_versions.prune, is_slow=True),
        Job(3600, readiness.prune_caches, is_slow=True),
        Job(0, preparation.keep_core_ready),
        *backups.jobs(),
    )


def _exit_with(error: Exception) -> None:
    # Twisted swallows whatever its callbacks raise, and Daphne would then exit with 0.
    print(f"error: {error}", file=sys.stderr, flush=True)
    os._exit(1)


async def _renew_claim() -> None:
    try:
        await asyncio.to_thread(process_locks.claim().renew)
    except ImproperlyConfigured as error:
        _exit_with(error)
