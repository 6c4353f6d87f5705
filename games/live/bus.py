"""News between processes, over the channel layer on Redis.

It carries ids, versions and moves that were played, never a hand. Nothing depends on it arriving: each
process also compares its tables' versions with the database, and does so often while it hears nothing.
"""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from channels.layers import get_channel_layer

from games.engine.moves import parse_move
from games.services.matches.changes import LobbyChanged, SessionsChanged, TableChanged

from . import hub
from .attendance import PROCESS_ID, attendance
from .lobby import lobby
from .rooms import rooms
from .tasks import spawn

logger = logging.getLogger(__name__)

GROUP = "site"
# With no news, a process sends an empty message this often. It hears its own, so silence means a fault.
PING_SECONDS = 0.5
SILENCE_SECONDS = 2
RETRY_SECONDS = 0.5


def encode(news: hub.News) -> list[Any]:
    match news:
        case TableChanged(table=table, only_a_move=True):
            assert table.game is not None
            due = table.due_at and table.due_at.timestamp()
            move = str(table.game.last_move)
            return ["move", table.id, table.version, move, str(table.last_author), due, table.on_clock]
        case TableChanged(table=table):
            return ["table", table.id, table.version]
        case LobbyChanged():
            return ["lobby", list(news.user_ids), news.listed]
        case SessionsChanged():
            return ["sessions", news.user_id]
        case hub.Phrase():
            return ["phrase", news.match_id, news.seat, news.phrase]


async def apply(item: list[Any]) -> None:
    match item:
        case ["move" | "table" as kind, match_id, version, *details] if rooms.is_open(match_id):
            known = rooms.known(match_id)
            if kind == "move" and known and known.version == version - 1:
                move, author, due, on_clock = details
                due_at = datetime.fromtimestamp(due, UTC) if due else None
                await rooms.advance(known.after(parse_move(move), author).at(version, due_at, on_clock))
            elif not known or known.version < version:
                spawn(rooms.reload(match_id))
        case ["lobby", user_ids, listed]:
            await hub.deliver(LobbyChanged(tuple(user_ids), listed))
        case ["sessions", user_id]:
            await hub.deliver(SessionsChanged(user_id))
        case ["phrase", match_id, seat, phrase]:
            await hub.deliver(hub.Phrase(match_id, seat, phrase))


class Bus:
    def __init__(self) -> None:
        self._layer = get_channel_layer()
        self._outbox: list[list[Any]] = []
        self._has_mail = asyncio.Event()
        # Messages are numbered, so that whoever misses one knows it.
        self._sent = 0
        self._heard: dict[str, int] = {}
        self._deaf = False

    def queue(self, news: hub.News) -> None:
        self._outbox.append(encode(news))
        self._has_mail.set()

    async def send(self) -> None:
        """Send all that has gathered as one message."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PING_SECONDS):
                await self._has_mail.wait()
        self._has_mail.clear()
        items, self._outbox = self._outbox, []
        self._sent += 1
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._layer.group_send(GROUP, {"from": PROCESS_ID.hex, "number": self._sent, "items": items})
        except Exception as error:
            self._lost(error)
            await asyncio.sleep(RETRY_SECONDS)

    async def listen(self) -> None:
        """Until Redis fails. The layer never says so itself: it goes quiet, or its receiving task ends."""
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._layer.flush()
                channel = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await self._layer.receive(channel)
                await self._hear(message)
        except Exception as error:
            self._lost(error)

    async def _hear(self, message: dict[str, Any]) -> None:
        sender, number = message["from"], message["number"]
        if self._deaf:
            logger.info("Redis answers again.")
        if self._deaf or number != self._heard.get(sender, number - 1) + 1:
            lobby.forget_all()
            spawn(_read_what_was_missed())
        self._deaf, self._heard[sender] = False, number
        for item in message["items"] if sender != PROCESS_ID.hex else ():
            try:
                await apply(item)
            except Exception:
                logger.exception("News from another process could not be applied.")

    def _lost(self, error: Exception) -> None:
        if not self._deaf:
            logger.warning("Redis does not answer (%s); tables follow the database.", type(error).__name__)
        self._deaf = True

    async def poll_without_redis(self) -> None:
        """Called several times a second, so that without Redis a move costs the next player little of their turn."""
        if self._deaf:
            await rooms.catch_up()


async def _read_what_was_missed() -> None:
    await attendance.check_sessions()
    await rooms.catch_up()
