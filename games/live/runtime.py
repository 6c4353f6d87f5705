"""Starts the clocks and the other background work with the server, and stops them with it."""

import asyncio
import logging
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.urls import path, re_path

from games.services.clocks import outages
from games.services.matches import changes
from games.services.workers.pool import workers

from . import analyst, hub, interpreter, tasks
from .attendance import PROCESS_ID, attendance
from .base_socket import NoSuchSocket
from .bus import RETRY_SECONDS, Bus
from .database import Lane, blocking, call_on_loop, in_database
from .lobby import BATCH_SECONDS, LobbySocket, lobby
from .rooms import rooms
from .table_socket import TableSocket
from .ticker import Ticker

logger = logging.getLogger(__name__)

CATCH_UP_SECONDS = 2
WITHOUT_REDIS_SECONDS = 0.2
# A sign-out is announced at once. This finds the rest: a session that expires, or a password set by a command.
SESSIONS_SECONDS = 15

socket_routes = [
    path("ws/m/<slug:code>/", TableSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]


def start() -> None:
    loop, ticker = asyncio.get_running_loop(), Ticker()
    with suppress(Error):
        blocking(ticker.beat)

    def pass_to_loop(change: changes.Change) -> None:
        call_on_loop(loop, hub.post, change)

    changes.listeners.append(pass_to_loop)
    hub.followers.append(ticker.notice)
    tasks.spawn(hub.run())
    tasks.spawn(tasks.every(0, ticker.step))
    tasks.spawn(tasks.every(outages.BEAT.total_seconds(), ticker.keep_beating))
    tasks.spawn(tasks.every(1, rooms.pulse))
    tasks.spawn(tasks.every(CATCH_UP_SECONDS, rooms.catch_up))
    tasks.spawn(tasks.every(1, attendance.retry_unsaved))
    tasks.spawn(tasks.every(SESSIONS_SECONDS, attendance.check_sessions))
    tasks.spawn(tasks.every(BATCH_SECONDS, lobby.send_batch))
    tasks.spawn(tasks.every(1, analyst.step))
    if settings.REDIS_URL:
        bus = Bus()
        hub.followers.append(bus.queue)
        tasks.spawn(tasks.every(0, bus.send))
        tasks.spawn(tasks.every(RETRY_SECONDS, bus.listen))
        tasks.spawn(tasks.every(WITHOUT_REDIS_SECONDS, bus.poll_without_redis))
    interpreter.tune()
    logger.info("Process %s is serving.", PROCESS_ID)


async def stop() -> None:
    tasks.cancel_all()
    attendance.close()
    workers.close()
    with suppress(Error):
        await in_database(outages.retire, PROCESS_ID, lane=Lane.HEARTBEAT)
    changes.listeners.clear()
    logger.info("Process %s has stopped.", PROCESS_ID)
