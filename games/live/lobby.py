"""`/ws/lobby/`: the lobby's lists, pushed in batches.

However many tables change between two batches, the shared lists are read once and rendered once a language, and
once more for each viewer who has a block with someone in them.
A person's own list is read only when one of their matches changed, or waits for another player's move.

Drawing at each change would nearly double a move's p99, beside 100 watchers and 8 new tables a second.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress

from django.conf import settings
from django.db import Error

from games.services.events import LOBBY, Event
from games.services.matches.changes import LobbyChanged
from games.views.common.toasts import heartbeat_frame
from games.views.lobby.lists import PublicLists, own_tables_frames

from .base_socket import Socket
from .batches import Batcher
from .database import in_database
from .hub import hub
from .rooms import HEARTBEAT_SECONDS

BATCH_SECONDS = 1.0
# The shared lists are read this often regardless, in case an event was lost.
_REFRESH_SECONDS = 15
TURNS_SECONDS = 5


def _read_public() -> PublicLists:
    lists = PublicLists()
    # Here, so that the event loop draws only for the few who have a block or are in a listed match.
    for language, _ in settings.LANGUAGES:
        lists.frame_for(None, language)
    return lists


_public_reader = Batcher[None, PublicLists](lambda askers: [_read_public()] * len(askers))
_own_reader = Batcher(own_tables_frames)


class LobbySocket(Socket):
    draws_page = True
    own_tables = public_tables = ""

    async def enter(self) -> None:
        await super().enter()
        await lobby.add(self)

    def leave(self) -> None:
        lobby.remove(self)
        super().leave()

    async def on_event(self, event: Event) -> None:
        await super().on_event(event)
        if isinstance(event, LobbyChanged):
            lobby.mark_stale(self.viewer.user_id)


class Lobby:
    def __init__(self) -> None:
        self._sockets: dict[int | None, set[LobbySocket]] = defaultdict(set)
        self._public: PublicLists | None = None
        self._read_at = float("-inf")
        self._stale_users: set[int] = set()

    async def add(self, socket: LobbySocket) -> None:
        viewer = socket.viewer
        # With no sockets there was no subscription, so the lists may be old.
        if not self._sockets:
            self._public = None
        self._sockets[viewer.user_id].add(socket)
        await hub.subscribe(LOBBY, self)
        if not (public := self._public):
            self._read_at = time.monotonic()
            public = self._public = await _public_reader.ask(None)
        socket.own_tables = await _own_reader.ask((viewer.user_id, viewer.language)) if viewer.user_id else ""
        socket.public_tables = (self._public or public).frame_for(viewer.user_id, viewer.language)
        await socket.push(socket.public_tables + socket.own_tables, public=socket.public_tables)

    def remove(self, socket: LobbySocket) -> None:
        user_id = socket.viewer.user_id
        self._sockets[user_id].discard(socket)
        if not self._sockets[user_id]:
            del self._sockets[user_id]
        if not self._sockets:
            hub.unsubscribe(LOBBY, self)

    async def on_event(self, event: Event) -> None:
        self._read_at = float("-inf")

    def mark_stale(self, user_id: int | None) -> None:
        if user_id:
            self._stale_users.add(user_id)

    def mark_all_stale(self) -> None:
        """For when an event may have been lost."""
        self._read_at = float("-inf")
        self._stale_users.update(filter(None, self._sockets))

    async def follow_turns(self) -> None:
        """A move is not announced to the lobby, so lists that wait for someone else's are read again."""
        for socket in self._everyone():
            if 'data-turn="other"' in socket.own_tables:
                self.mark_stale(socket.viewer.user_id)

    async def send_batch(self) -> None:
        # The heartbeats go out even while the database is down.
        with suppress(Error):
            if self._sockets and time.monotonic() - self._read_at > _REFRESH_SECONDS:
                await self._refresh_public()
            stale, self._stale_users = self._stale_users, set()
            await asyncio.gather(*map(self._refresh_own, stale))
        quiet_since = time.monotonic() - HEARTBEAT_SECONDS
        for socket in self._everyone():
            if socket.sent_at < quiet_since:
                await socket.push(heartbeat_frame(0))

    async def _refresh_own(self, user_id: int) -> None:
        try:
            for socket in list(self._sockets.get(user_id, ())):
                frame = await _own_reader.ask((user_id, socket.viewer.language))
                if frame != socket.own_tables:
                    socket.own_tables = frame
                    await socket.push(frame)
        except Error:
            self._stale_users.add(user_id)

    async def _refresh_public(self) -> None:
        self._read_at = time.monotonic()
        public = self._public = await in_database(_read_public)
        for socket in self._everyone():
            frame = public.frame_for(socket.viewer.user_id, socket.viewer.language)
            if frame != socket.public_tables:
                socket.public_tables = frame
                await socket.push(frame, public=frame)

    def _everyone(self) -> list[LobbySocket]:
        return [socket for sockets in self._sockets.values() for socket in sockets]


lobby = Lobby()
