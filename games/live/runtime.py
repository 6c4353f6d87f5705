"""The sockets' routes, and starting and stopping the background work."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import Error
from django.urls import URLPattern, re_path

from games.feature import Job, installed
from games.services import events
from games.services.clocks import outages
from games.services.matches import changes
from games.services.workers.pool import end_children, workers

from . import interpreter, tasks
from .attendance import PROCESS_ID, attendance
from .base_socket import NoSuchSocket
from .database import Lane, blocking, in_database
from .hub import hub
from .jobs import start_jobs
from .missed import read_what_was_missed
from .ticker import ticker

logger = logging.getLogger(__name__)


def socket_routes() -> list[URLPattern]:
    return [*(route for feature in installed for route in feature.sockets), re_path("", NoSuchSocket.as_asgi())]


def start(*server_jobs: Job) -> None:
    loop = asyncio.get_running_loop()
    with suppress(Error):
        blocking(ticker.beat)
    events.senders.append(lambda topic, event: loop.call_soon_threadsafe(hub.post, topic, event))
    changes.listeners.append(partial(ticker.wake_if_due, loop))
    if settings.REDIS_URL:
        # Its client is installed only with the `cluster` extra.
        from .bus import Bus

        hub.relay = bus = Bus()
        bus.start()
    hub.after_loss = lambda: tasks.spawn(read_what_was_missed())
    tasks.spawn(hub.run())
    start_jobs([*server_jobs, *(job for feature in installed for job in feature.jobs)])
    interpreter.tune()
    logger.info("Process %s is serving.", PROCESS_ID)


async def stop() -> None:
    tasks.cancel_all()
    attendance.close()
    workers.close()
    end_children()
    with suppress(Error):
        await in_database(outages.retire, PROCESS_ID, lane=Lane.HEARTBEAT)
    events.senders.clear()
    changes.listeners.clear()
    logger.info("Process %s has stopped.", PROCESS_ID)
