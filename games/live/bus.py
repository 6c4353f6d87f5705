"""News between processes, over the channel layer on Redis.

It carries ids, versions and moves that were played, never a hand. Nothing depends on it arriving: each
process also compares its tables' versions with the database.
"""

import asyncio
import logging
from datetime import UTC, datetime
from typing import Any

from channels.layers import get_channel_layer

from games.engine.moves import parse_move
from games.services.changes import LobbyChanged, SessionsChanged, TableChanged

from . import hub
from .attendance import PROCESS_ID
from .rooms import rooms
from .tasks import spawn

logger = logging.getLogger(__name__)

GROUP = "site"
RETRY_SECONDS = 1
SEND_TIMEOUT = 2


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

    def queue(self, news: hub.News) -> None:
        self._outbox.append(encode(news))
        self._has_mail.set()

    async def send(self) -> None:
        """Send all that has gathered as one message."""
        await self._has_mail.wait()
        self._has_mail.clear()
        items, self._outbox = self._outbox, []
        try:
            async with asyncio.timeout(SEND_TIMEOUT):
                await self._layer.group_send(GROUP, {"from": PROCESS_ID.hex, "items": items})
        except Exception as error:
            logger.warning("Redis did not take a message (%s); tables follow the database.", type(error).__name__)
            await asyncio.sleep(RETRY_SECONDS)

    async def listen(self) -> None:
        channel = await self._layer.new_channel()
        await self._layer.group_add(GROUP, channel)
        try:
            while True:
                message = await self._layer.receive(channel)
                for item in message["items"] if message["from"] != PROCESS_ID.hex else ():
                    await apply(item)
        finally:
            await self._layer.group_discard(GROUP, channel)
