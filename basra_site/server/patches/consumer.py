"""Replaces the loop of Channels' consumer.

Channels' own subscribes each socket to the channel layer, makes a task for every message, and switches threads to
close database connections that sockets never open.

With that loop, 2,000 sockets that connect together wait a third longer for their tables.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

# A page gives up on a socket that stays silent, and would go to the back of the queue.
REASSURE_SECONDS = 3

Message = dict[str, Any]


class Consumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def still_connecting(self) -> None:
        """Called every few seconds until `connect` returns."""

    def closed(self) -> None:
        """Takes the place of `disconnect`, which a crash or a cancellation would skip."""

    def send_text(self, text: str, in_stream: bool = False, public: str = "") -> Awaitable[None]:
        message = {"type": "websocket.send", "text": text, "in_stream": in_stream, "public": public}
        sending: Awaitable[None] = self.base_send(message)
        return sending

    async def send_and_ping(self, text: str, seconds: float) -> None:
        """Daphne drops the socket unless the ping is answered in time. Its own pings take up to 50 seconds to tell."""
        await self.base_send({"type": "websocket.send", "text": text, "pong_within": seconds})

    async def __call__(self, scope: dict[str, Any], receive: Callable[[], Awaitable[Message]], send: Any) -> None:
        self.scope, self.base_send = scope, send
        await receive()
        first_message = asyncio.ensure_future(receive())
        try:
            await self._connect_unless_client_leaves(first_message)
            message = await first_message
            while message["type"] != "websocket.disconnect":
                await self.receive(message.get("text"), message.get("bytes"))
                message = await receive()
        finally:
            first_message.cancel()
            self.closed()

    async def _connect_unless_client_leaves(self, next_message: "asyncio.Future[Message]") -> None:
        """In a crowd this can take a while, and work for a page that has given up would only lengthen the queue."""
        connecting = asyncio.create_task(self.connect())
        try:
            while not connecting.done():
                if next_message.done() and next_message.result()["type"] == "websocket.disconnect":
                    return
                awaited: list[asyncio.Future[Any]] = [connecting] if next_message.done() else [connecting, next_message]
                done, _ = await asyncio.wait(awaited, timeout=REASSURE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                if not done:
                    await self.still_connecting()
            connecting.result()
        finally:
            connecting.cancel()
