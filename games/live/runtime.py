"""The sockets' routes, and starting and stopping the background work."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import Error
from django.urls import path, re_path

from games.services import events
from games.services.clocks import outages
from games.services.matches import changes
from games.services.workers.pool import workers

# Importing `analyst` and `months` registers their periodic jobs.
from . import analyst, interpreter, months, tasks  # noqa: F401
from .attendance import PROCESS_ID, attendance
from .base_socket import NoSuchSocket, feature_routes
from .database import Lane, blocking, call_on_loop, in_database
from .hub import hub
from .lobby import LobbySocket
from .table_socket import TableSocket
from .ticker import ticker

logger = logging.getLogger(__name__)

socket_routes = [
    path("ws/m/<slug:code>/", TableSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
    *feature_routes,
    re_path("", NoSuchSocket.as_asgi()),
]


def start() -> None:
    loop = asyncio.get_running_loop()
    with suppress(Error):
        blocking(ticker.beat)
    events.senders.append(partial(call_on_loop, loop, hub.post))
    changes.listeners.append(partial(ticker.wake_if_due, loop))
    if settings.REDIS_URL:
        # Its client is installed only with the `cluster` extra.
        from .bus import Bus

        hub.relay = bus = Bus()
        bus.start()
    tasks.spawn(hub.run())
    tasks.start_periodic()
    interpreter.tune()
    logger.info("Process %s is serving.", PROCESS_ID)


async def stop() -> None:
    tasks.cancel_all()
    attendance.close()
    workers.close()
    with suppress(Error):
        await in_database(outages.retire, PROCESS_ID, lane=Lane.HEARTBEAT)
    events.senders.clear()
    changes.listeners.clear()
    logger.info("Process %s has stopped.", PROCESS_ID)
