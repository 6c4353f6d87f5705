"""Starts the clocks and the other background work with the server, and stops them with it."""

import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error
from django.urls import path
from twisted.internet import defer, reactor

from games.services import changes, outages
from games.services.workers import workers

from . import analyst, hub, tasks
from .attendance import PROCESS_ID, attendance
from .bus import RETRY_SECONDS, Bus
from .database import in_database
from .lobby import BATCH_SECONDS, LobbySocket, lobby
from .rooms import rooms
from .table_socket import TableSocket
from .ticker import Ticker

CATCH_UP_SECONDS = 2

socket_routes = [
    path("ws/m/<slug:code>/", TableSocket.as_asgi()),
    path("ws/lobby/", LobbySocket.as_asgi()),
]


def attach_to_daphne() -> None:
    """Daphne has no ASGI lifespan, so hook into its reactor. Nothing starts unless that runs."""
    twisted: Any = reactor
    twisted.callFromThread(twisted.callLater, 0, _start)
    twisted.addSystemEventTrigger(
        "before", "shutdown", lambda: defer.Deferred.fromFuture(asyncio.ensure_future(_stop()))
    )


def _start() -> None:
    loop, ticker = asyncio.get_running_loop(), Ticker()

    def pass_to_loop(change: changes.Change) -> None:
        loop.call_soon_threadsafe(hub.post, change)

    changes.listeners.append(pass_to_loop)
    hub.followers.append(ticker.notice)
    tasks.spawn(hub.run())
    tasks.spawn(tasks.every(0, ticker.step))
    tasks.spawn(tasks.every(1, rooms.pulse))
    tasks.spawn(tasks.every(CATCH_UP_SECONDS, rooms.catch_up))
    tasks.spawn(tasks.every(1, attendance.retry_unsaved))
    tasks.spawn(tasks.every(BATCH_SECONDS, lobby.send_batch))
    tasks.spawn(tasks.every(1, analyst.step))
    if settings.REDIS_URL:
        bus = Bus()
        hub.followers.append(bus.queue)
        tasks.spawn(tasks.every(0, bus.send))
        tasks.spawn(tasks.every(RETRY_SECONDS, bus.listen))


async def _stop() -> None:
    tasks.cancel_all()
    workers.close()
    with suppress(Error):
        await in_database(outages.retire, PROCESS_ID)
    changes.listeners.clear()
