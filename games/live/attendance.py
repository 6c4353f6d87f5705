"""This process's signed-in sockets, and their presence rows in the database."""

import asyncio
from collections import defaultdict
from typing import NamedTuple, Protocol
from uuid import uuid4

from django.db import Error

from games.engine.errors import UnknownRulesError
from games.services.clocks import outages
from games.services.events import user_topic
from games.services.matches import presence
from games.services.matches.presence import Place
from games.services.matches.table import Table

from .arrivals import arrivals
from .batches import Batcher
from .database import in_database
from .hub import Subscriber, hub
from .rooms import rooms
from .tasks import spawn
from .viewer import Viewer, no_longer_signed_in

PROCESS_ID = uuid4()
# A sign-out is announced at once. This finds the rest: a session that expires, or a password set by a command.
CHECK_SESSIONS_SECONDS = 15
_SESSIONS_A_QUERY = 400


class Attendee(Subscriber, Protocol):
    viewer: Viewer
    match_id: int | None

    async def sign_out(self) -> None: ...


class _Count(NamedTuple):
    place: Place
    sockets: int
    # The table, if its room has closed.
    known: Table | None


def _save_all(counts: list[_Count]) -> list[None]:
    tables = [count.known or rooms.known(count.place[1]) for count in counts]
    known = {table.id: table for table in tables if table}
    # Whoever had to queue behind a crowd gets a whole turn.
    on_return = outages.renew_clocks_of if arrivals.crowd_is_returning() else None
    presence.set_all_sockets(PROCESS_ID, {count.place: count.sockets for count in counts}, known, on_return)
    return [None] * len(counts)


_saver = Batcher(_save_all)


class Attendance:
    def __init__(self) -> None:
        self._by_user: dict[int, set[Attendee]] = defaultdict(set)
        # The (user, match) pairs whose row could not be written, to be tried again.
        self._unsaved: set[Place] = set()

    def sockets_of(self, user_id: int) -> int:
        return len(self._by_user.get(user_id, ()))

    async def arrive(self, socket: Attendee) -> None:
        if user_id := socket.viewer.user_id:
            self._by_user[user_id].add(socket)
            await hub.subscribe(user_topic(user_id), socket)
            await self._save((user_id, socket.match_id))

    def depart(self, socket: Attendee) -> None:
        user_id = socket.viewer.user_id
        if user_id and socket in self._by_user.get(user_id, ()):
            self._by_user[user_id].remove(socket)
            hub.unsubscribe(user_topic(user_id), socket)
            if not self._by_user[user_id]:
                del self._by_user[user_id]
            spawn(self._save((user_id, socket.match_id), rooms.known(socket.match_id)))

    async def _save(self, place: Place, known: Table | None = None) -> None:
        user_id, match_id = place
        count = sum(socket.match_id == match_id for socket in self._by_user.get(user_id, ()))
        try:
            await _saver.ask(_Count(place, count, known))
        except Error:
            self._unsaved.add(place)
        except UnknownRulesError:
            # Its socket is told when the table is loaded.
            return

    def forget_saved(self) -> None:
        """Other processes have dropped our rows, so every one must be written again."""
        self._unsaved |= {(user_id, socket.match_id) for user_id, own in self._by_user.items() for socket in own}

    async def retry_unsaved(self) -> None:
        unsaved, self._unsaved = self._unsaved, set()
        await asyncio.gather(*map(self._save, unsaved))

    async def check_sessions(self, user_id: int | None = None) -> None:
        """Close the sockets of sessions that have ended, so that no more of a hand is sent: one person's, or all."""
        people = [user_id] if user_id else list(self._by_user)
        sockets = [socket for person in people for socket in self._by_user.get(person, ())]
        for start in range(0, len(sockets), _SESSIONS_A_QUERY):
            batch = sockets[start : start + _SESSIONS_A_QUERY]
            signed_out = await in_database(no_longer_signed_in, {socket.viewer for socket in batch})
            for socket in batch:
                if socket.viewer in signed_out:
                    await socket.sign_out()

    def close(self) -> None:
        """The process is stopping, and its rows will go all at once."""
        self._by_user.clear()


attendance = Attendance()
