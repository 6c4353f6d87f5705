"""The tables that have a socket on this process, each with the newest version seen of it."""

import logging
import time
from typing import Protocol

from games.services.matches import sql
from games.services.matches.loading import load
from games.services.matches.table import Table
from games.views.table.frames import heartbeat_frame, phrase_frame

from .database import in_database
from .viewer import Viewer

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10
_IDS_A_QUERY = 500


class Watcher(Protocol):
    viewer: Viewer
    sent_at: float

    async def show(self, table: Table, frames: dict[object, str]) -> None: ...

    async def push(self, html: str) -> None: ...


class Room:
    __slots__ = ("sockets", "table", "visitors")

    def __init__(self) -> None:
        self.table: Table | None = None
        self.sockets: set[Watcher] = set()
        # Includes sockets still connecting, so that no change is missed while they read the table.
        self.visitors = 0

    async def advance(self, table: Table) -> None:
        if self.table is None or table.version > self.table.version:
            self.table = table
            # Spectators of one language, and the tabs of one player, share a rendering.
            frames: dict[object, str] = {}
            for socket in list(self.sockets):
                await socket.show(table, frames)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[int, Room] = {}
        self._pulse = 0

    def enter(self, match_id: int) -> Room:
        room = self._rooms.setdefault(match_id, Room())
        room.visitors += 1
        return room

    def leave(self, match_id: int, socket: Watcher) -> None:
        room = self._rooms[match_id]
        room.sockets.discard(socket)
        room.visitors -= 1
        if not room.visitors:
            del self._rooms[match_id]

    def is_open(self, match_id: int) -> bool:
        return match_id in self._rooms

    def known(self, match_id: int) -> Table | None:
        room = self._rooms.get(match_id)
        return room.table if room else None

    async def advance(self, table: Table) -> None:
        if room := self._rooms.get(table.id):
            await room.advance(table)

    async def reload(self, match_id: int) -> None:
        await self.advance(await in_database(load, match_id, self.known(match_id)))

    async def say(self, match_id: int, seat: int, phrase: str) -> None:
        room = self._rooms.get(match_id)
        if room and room.table:
            for socket in list(room.sockets):
                await socket.push(phrase_frame(room.table.info, seat, phrase, socket.viewer.language))

    async def catch_up(self) -> None:
        """Find changes that no message announced: from a command, or from another process while Redis was down."""
        ids = list(self._rooms)
        for start in range(0, len(ids), _IDS_A_QUERY):
            versions = await in_database(sql.versions, ids[start : start + _IDS_A_QUERY])
            for match_id, version in versions.items():
                if (known := self.known(match_id)) and known.version < version:
                    try:
                        await self.reload(match_id)
                    except (LookupError, ValueError):
                        logger.exception("Match %d cannot be read.", match_id)

    async def pulse(self) -> None:
        """Called each second. A tenth of the rooms get their heartbeat, so that no second is a busy one."""
        self._pulse = (self._pulse + 1) % HEARTBEAT_SECONDS
        quiet_since = time.monotonic() - HEARTBEAT_SECONDS / 2
        for match_id, room in list(self._rooms.items()):
            if room.table and match_id % HEARTBEAT_SECONDS == self._pulse:
                for socket in [socket for socket in room.sockets if socket.sent_at < quiet_since]:
                    await socket.push(heartbeat_frame(room.table.ply))


rooms = Rooms()
