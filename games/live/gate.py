"""Has open sockets ask again whether their viewer may see what they send: when a fact changes, and now and then."""

import asyncio
from contextlib import suppress
from typing import Protocol

from django.db import Error

from games.engine.errors import BasraError, UnknownRulesError
from games.services.events import Event
from games.services.matches.access import TOPIC, AccessChanged
from games.services.refusals import NotAllowedError

from .hub import hub
from .tasks import spawn
from .viewer import Viewer

# How long a socket may go on after a change whose event was lost.
CHECK_ACCESS_SECONDS = 10


class Guarded(Protocol):
    viewer: Viewer

    def hold_frames(self) -> None:
        """Send nothing that the viewer may have lost the right to, until `check_access` has answered."""

    async def check_access(self) -> None:
        """Raises NotAllowedError, which closes the socket."""

    async def turn_away(self, refusal: BasraError) -> None: ...


class Gate:
    def __init__(self) -> None:
        self._sockets: set[Guarded] = set()

    async def add(self, socket: Guarded) -> None:
        """Check the socket's access after this returns, and no later change is missed."""
        self._sockets.add(socket)
        await hub.subscribe(TOPIC, self)

    def remove(self, socket: Guarded) -> None:
        self._sockets.discard(socket)
        if not self._sockets:
            hub.unsubscribe(TOPIC, self)

    async def on_event(self, event: Event) -> None:
        assert isinstance(event, AccessChanged)
        for socket in self._sockets:
            if not event.user_ids or socket.viewer.user_id in event.user_ids:
                self.doubt(socket)

    def doubt(self, socket: Guarded) -> None:
        socket.hold_frames()
        spawn(_check(socket))

    async def check_all(self) -> None:
        await asyncio.gather(*map(_check, self._sockets))


async def _check(socket: Guarded) -> None:
    # Frames that are held stay so until the database answers a later check.
    with suppress(Error):
        try:
            await socket.check_access()
        except (NotAllowedError, UnknownRulesError) as refusal:
            await socket.turn_away(refusal)


gate = Gate()
