"""This process's signed-in sockets, and their presence rows in the database."""

from collections import defaultdict
from typing import Protocol
from uuid import uuid4

from django.db import Error

from games.services.matches import presence
from games.services.matches.table import Table
from games.services.news import user_topic

from .database import in_database
from .hub import Subscriber, hub
from .tasks import periodic
from .viewer import Viewer, no_longer_signed_in

PROCESS_ID = uuid4()
# A sign-out is announced at once. This finds the rest: a session that expires, or a password set by a command.
CHECK_SESSIONS_SECONDS = 15
_SESSIONS_A_QUERY = 400

Place = tuple[int, int | None]


class Attendee(Subscriber, Protocol):
    viewer: Viewer
    match_id: int | None

    async def sign_out(self) -> None: ...


class Attendance:
    def __init__(self) -> None:
        self._by_user: dict[int, set[Attendee]] = defaultdict(set)
        # The (user, match) pairs whose row could not be written, to be tried again.
        self._unsaved: set[Place] = set()

    def sockets_of(self, user_id: int) -> int:
        return len(self._by_user.get(user_id, ()))

    async def arrive(self, socket: Attendee, known: Table | None = None) -> None:
        if user_id := socket.viewer.user_id:
            self._by_user[user_id].add(socket)
            await hub.subscribe(user_topic(user_id), socket)
            await self._save((user_id, socket.match_id), known)

    async def depart(self, socket: Attendee, known: Table | None = None) -> None:
        user_id = socket.viewer.user_id
        if user_id and socket in self._by_user.get(user_id, ()):
            self._by_user[user_id].remove(socket)
            hub.unsubscribe(user_topic(user_id), socket)
            if not self._by_user[user_id]:
                del self._by_user[user_id]
            await self._save((user_id, socket.match_id), known)

    async def _save(self, place: Place, known: Table | None = None) -> None:
        user_id, match_id = place
        count = sum(socket.match_id == match_id for socket in self._by_user.get(user_id, ()))
        try:
            await in_database(presence.set_sockets, PROCESS_ID, user_id, match_id, count, known)
        except Error:
            self._unsaved.add(place)

    def forget_saved(self) -> None:
        """Other processes have dropped our rows, so every one must be written again."""
        self._unsaved |= {(user_id, socket.match_id) for user_id, own in self._by_user.items() for socket in own}

    async def retry_unsaved(self) -> None:
        unsaved, self._unsaved = self._unsaved, set()
        for place in unsaved:
            await self._save(place)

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
periodic(1)(attendance.retry_unsaved)
periodic(CHECK_SESSIONS_SECONDS)(attendance.check_sessions)
