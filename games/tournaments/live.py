"""The job that moves tournaments on, and `/ws/t/<id>/`, which tells their pages to ask again."""

import asyncio
import logging

from django.db import InterfaceError, OperationalError
from django.urls import path
from django.utils import timezone

from games.live import base_socket
from games.live.database import in_database
from games.live.hub import hub
from games.live.tasks import periodic, spawn
from games.notices.sockets import PageSocket
from games.services.news import Event
from games.services.workers.pool import workers

from . import progress
from .formats.pairing import next_round
from .store import TournamentChanged, topic_of

logger = logging.getLogger(__name__)

REFRESH = "<i data-refresh></i>"
PAUSE_AFTER_FAULT_SECONDS = 30

_running: set[int] = set()
_stale: set["TournamentSocket"] = set()


class TournamentSocket(PageSocket):
    """It says only that something changed. The page's own request decides what its viewer may see."""

    @property
    def topic(self) -> str:
        return topic_of(self.scope["url_route"]["kwargs"]["tournament"][:16])

    async def enter(self) -> None:
        await hub.subscribe(self.topic, self)
        await super().enter()
        _stale.add(self)

    def leave(self) -> None:
        hub.unsubscribe(self.topic, self)
        super().leave()

    async def on_event(self, event: Event) -> None:
        await super().on_event(event)
        if isinstance(event, TournamentChanged):
            _stale.add(self)


@periodic(1)
async def _refresh_pages() -> None:
    """At most once a second, however many results come in."""
    sockets = list(_stale)
    _stale.clear()
    for socket in sockets:
        await socket.push(REFRESH)


async def _move_on(tournament_id: int) -> None:
    try:
        while True:
            has_more, state = await in_database(progress.step, tournament_id, timezone.now())
            if state:
                meetings = await asyncio.wrap_future(workers.submit(next_round, state))
                await in_database(progress.store_round, tournament_id, state, meetings, timezone.now())
            elif not has_more:
                return
    except (InterfaceError, OperationalError):
        raise
    except Exception:
        logger.exception("Tournament %d could not be moved on.", tournament_id)
        await asyncio.sleep(PAUSE_AFTER_FAULT_SECONDS)
    finally:
        _running.discard(tournament_id)


@periodic(0.5)
async def _move_all_on() -> None:
    for tournament_id in set(await in_database(progress.due, timezone.now())) - _running:
        _running.add(tournament_id)
        spawn(_move_on(tournament_id))


base_socket.feature_routes.append(path("ws/t/<slug:tournament>/", TournamentSocket.as_asgi()))
