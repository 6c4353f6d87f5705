"""Keeps the search going behind each open match against the regulars, and sends its table what the search finds.

A search is a `Seek` that lasts only while a process keeps stamping it, so a closed page or a dead process needs no
clearing up.
"""

import asyncio
from contextlib import suppress

from django.db import Error
from django.utils import timezone, translation

from games.services.lobby import searches as service
from games.views.lobby.search import search_frame

from .base_socket import Socket
from .batches import Batcher
from .tasks import spawn

# Well within the time after which a seeker has gone. It also makes up for any event that was lost.
KEEP_GOING_SECONDS = 2


def _read(sockets: list[Socket]) -> list[str]:
    """A frame for each, which is empty if there is nothing to show."""
    now, user_ids = timezone.now(), {socket.viewer.user_id or 0 for socket in sockets}
    service.keep_going(user_ids, now)
    found, frames = service.searches_of(user_ids, now), []
    for socket in sockets:
        with translation.override(socket.viewer.language):
            search = found.get(socket.viewer.user_id or 0)
            frames.append(search_frame(search) if search else "")
    return frames


def _pause(user_ids: list[int]) -> list[None]:
    service.pause(user_ids, timezone.now())
    return [None] * len(user_ids)


_reader, _pauser = Batcher(_read, largest=200), Batcher(_pause, largest=200)


class Searches:
    def __init__(self) -> None:
        # With the last frame that each was sent.
        self._sockets: dict[Socket, str] = {}

    def add(self, socket: Socket) -> None:
        if socket.is_open:
            self._sockets[socket] = ""
            self.refresh(socket)

    def remove(self, socket: Socket) -> None:
        user_id = socket.viewer.user_id or 0
        if self._sockets.pop(socket, "") and not any(one.viewer.user_id == user_id for one in self._sockets):
            spawn(self._pause(user_id))

    def refresh(self, socket: Socket) -> None:
        if socket in self._sockets:
            spawn(self._send(socket))

    async def keep_going(self) -> None:
        await asyncio.gather(*map(self._send, list(self._sockets)))

    async def _send(self, socket: Socket) -> None:
        with suppress(Error):
            frame = await _reader.ask(socket)
            if self._sockets.get(socket, frame) != frame:
                self._sockets[socket] = frame
                with translation.override(socket.viewer.language):
                    frame = frame or search_frame(service.Search())
                await socket.push(frame)

    async def _pause(self, user_id: int) -> None:
        # If this is lost, the seek goes stale a few seconds later.
        with suppress(Error):
            await _pauser.ask(user_id)


searches = Searches()
