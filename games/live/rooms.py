"""The tables that have a socket on this process, each with the newest version seen of it.

Viewers with one point of view share a frame. Otherwise a move with 10 spectators costs 44% more.
"""

import asyncio
import logging
import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Protocol

from django.utils import timezone

from games.engine.moves import parse_move
from games.services.events import Event, table_topic
from games.services.matches import sql
from games.services.matches.blocks import blockers_of
from games.services.matches.changes import MovePlayed, NewVersion, TableChanged
from games.services.matches.held_phrases import hears_at_once
from games.services.matches.loading import load_current
from games.services.matches.table import Table
from games.views.common.toasts import heartbeat_frame
from games.views.table.frames import phrase_frame

from .batches import Batcher
from .database import in_database
from .hub import hub
from .tasks import spawn
from .viewer import Viewer

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10
CATCH_UP_SECONDS = 2
_IDS_A_QUERY = 500
# At a family's table, the line of the player on turn is checked once their clock is this low, and has this long.
CHECK_LINE_FROM = timedelta(seconds=8)
PONG_SECONDS = 4


@dataclass(frozen=True, slots=True)
class Phrase(Event):
    seat: int
    phrase: str
    # The people at the table who have blocked the speaker.
    muted_for: tuple[int, ...] = ()
    speech: str = ""
    # In teams, the ply that the speaker's partner must wait for.
    held_until: int = 0


class Watcher(Protocol):
    viewer: Viewer
    sent_at: float

    @property
    def sees_play(self) -> bool: ...

    async def show(self, table: Table, frames: dict[object, str]) -> None: ...

    async def push(self, html: str) -> None: ...

    async def check_line(self, ply: int, seconds: float) -> None: ...


class Room:
    __slots__ = ("entered", "held", "match_id", "sockets", "table")

    def __init__(self, match_id: int) -> None:
        self.match_id = match_id
        self.table: Table | None = None
        self.sockets: set[Watcher] = set()
        # Includes sockets still connecting, so that no change is missed while they read the table.
        self.entered = 0
        # Each seat's latest phrase that its partner has yet to hear.
        self.held: dict[int, Phrase] = {}

    async def on_event(self, event: Event) -> None:
        known = self.table
        match event:
            case TableChanged():
                await self.advance(event.table)
            case MovePlayed() if known and known.version == event.version - 1:
                due_at = datetime.fromtimestamp(event.due_timestamp, UTC) if event.due_timestamp else None
                after = known.after(parse_move(event.move), event.author)
                await self.advance(after.at(event.version, due_at, event.on_clock))
            case MovePlayed() | NewVersion() if not known or known.version < event.version:
                spawn(self.reload())
            case Phrase() if known:
                await self._hear(known, event)

    async def _hear(self, table: Table, phrase: Phrase) -> None:
        hearers = list(self.sockets)
        if phrase.held_until > table.ply:
            self.held[phrase.seat] = phrase
            hearers = [one for one in hearers if hears_at_once(table, one.viewer.user_id, phrase.seat)]
        await _pass_on(table, phrase, hearers, phrase.muted_for)

    async def _release(self, table: Table, phrase: Phrase) -> None:
        hearers = [one for one in self.sockets if not hears_at_once(table, one.viewer.user_id, phrase.seat)]
        # Someone may have arrived, or blocked the speaker, since it was said.
        people = {one.viewer.user_id for one in hearers if one.viewer.user_id}
        blockers = await in_database(blockers_of, table.info.sitter_at(phrase.seat).user_id or 0, people)
        await _pass_on(table, phrase, hearers, blockers)

    async def reload(self) -> None:
        await self.advance(await _loader.ask(self))

    async def advance(self, table: Table) -> None:
        if self.table is None or table.version > self.table.version:
            self.table = table
            # Spectators of one language, and the tabs of one player, share a rendering.
            frames: dict[object, str] = {}
            for socket in list(self.sockets):
                await socket.show(table, frames)
            for phrase in list(self.held.values()):
                if phrase.held_until <= table.ply or table.info.has_ended:
                    spawn(self._release(table, self.held.pop(phrase.seat)))


async def _pass_on(table: Table, phrase: Phrase, sockets: list[Watcher], muted_for: Collection[int]) -> None:
    for socket in sockets:
        if socket.sees_play and socket.viewer.user_id not in muted_for:
            await socket.push(
                phrase_frame(table.info, phrase.seat, phrase.phrase, phrase.speech, socket.viewer.language)
            )


def _load_all(rooms: list[Room]) -> list[Table]:
    tables = load_current({room.match_id: room.table for room in rooms})
    return [tables[room.match_id] for room in rooms]


_loader = Batcher(_load_all)


class Rooms:
    def __init__(self) -> None:
        self._rooms: dict[int, Room] = {}
        self._second = 0

    def enter(self, match_id: int) -> Room:
        room = self._rooms.setdefault(match_id, Room(match_id))
        room.entered += 1
        return room

    def leave(self, room: Room, socket: Watcher) -> None:
        room.sockets.discard(socket)
        room.entered -= 1
        if not room.entered:
            del self._rooms[room.match_id]
            hub.unsubscribe(table_topic(room.match_id), room)

    def known(self, match_id: int | None) -> Table | None:
        room = self._rooms.get(match_id or 0)
        return room.table if room else None

    async def catch_up(self) -> None:
        """Find changes that no event announced: from a command, or from another process while Redis was down."""
        ids = list(self._rooms)
        for start in range(0, len(ids), _IDS_A_QUERY):
            versions = await in_database(sql.versions, ids[start : start + _IDS_A_QUERY])
            known = filter(None, map(self.known, versions))
            stale = [self._rooms[table.id] for table in known if table.version < versions[table.id]]
            await asyncio.gather(*map(_reload_if_readable, stale))

    async def send_heartbeats(self) -> None:
        """Called each second. A tenth of the rooms get their heartbeat, so that no second is a busy one."""
        self._second = (self._second + 1) % HEARTBEAT_SECONDS
        quiet_since = time.monotonic() - HEARTBEAT_SECONDS / 2
        for match_id, room in list(self._rooms.items()):
            if room.table and match_id % HEARTBEAT_SECONDS == self._second:
                for socket in [socket for socket in room.sockets if socket.sent_at < quiet_since]:
                    await socket.push(heartbeat_frame(room.table.ply if socket.sees_play else 0))

    async def check_lines(self) -> None:
        """A line that drops seldom closes its socket, and a family's table must find out before the turn is lost."""
        soon = timezone.now() + CHECK_LINE_FROM
        for room in list(self._rooms.values()):
            table = room.table
            if table and table.info.may_wait and table.on_clock and table.due_at and table.due_at <= soon:
                on_turn = table.on_turn and table.on_turn.user_id
                for socket in [socket for socket in room.sockets if socket.viewer.user_id == on_turn]:
                    await socket.check_line(table.ply, PONG_SECONDS)


async def _reload_if_readable(room: Room) -> None:
    try:
        await room.reload()
    except (LookupError, ValueError):
        logger.exception("Match %d cannot be read.", room.match_id)


rooms = Rooms()
