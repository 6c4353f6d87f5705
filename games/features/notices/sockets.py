"""Sends a player's notices down whichever socket their page has. `/ws/inbox/` is for pages that have no other."""

import time
from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.db.models import F
from django.utils import translation

from games.extension import HEARTBEAT_SECONDS, Batcher, Socket, Told, heartbeat_frame, in_database, render_frame, spawn

from . import store
from .entries import Entry, entries_for, notices_of
from .store import NoticesChanged
from .tables import TURN

# How long a page may miss a notice whose event was lost.
CATCH_UP_SECONDS = 10
MOST_POPPING_UP = 3


class Sent(NamedTuple):
    # What the list was made from: each stored notice's id, and whether its table had it in sight.
    stored: frozenset[tuple[int, bool]]
    listed: frozenset[int]
    # Those of the socket's own table that its player has yet to see.
    here: frozenset[int]


# None until the socket has been sent any list.
_sent: WeakKeyDictionary[Socket, Sent | None] = WeakKeyDictionary()
_page_sockets: set["PageSocket"] = set()


class PageSocket(Socket):
    leaves_free = 5

    async def enter(self) -> None:
        await super().enter()
        _page_sockets.add(self)
        await self.push(heartbeat_frame(0))

    def leave(self) -> None:
        _page_sockets.discard(self)
        super().leave()


class Update(NamedTuple):
    sent: Sent
    frame: str


def _stored(user_ids: list[int]) -> dict[int, frozenset[tuple[int, bool]]]:
    found = defaultdict(set)
    for user_id, pk, is_in_sight in notices_of(user_ids).values_list("user", "pk", F("is_in_sight")):
        found[user_id].add((pk, bool(is_in_sight)))
    return {user_id: frozenset(found[user_id]) for user_id in user_ids}


def _read(sockets: list[Socket]) -> list[Update]:
    stored = _stored([socket.viewer.user_id or 0 for socket in sockets])
    notices = list(notices_of([user_id for user_id, own in stored.items() if own]))
    # Coming to a table shows all that its notices say. Staying at it does not, since its player may have walked away.
    arrivals = {(one.viewer.user_id, one.match_id) for one in sockets if one.match_id and not _sent.get(one)}
    if seen := [notice for notice in notices if (notice.user_id, notice.match_id) in arrivals]:
        store.mark_seen(seen)
    by_user = defaultdict(list)
    for entry in entries_for([notice for notice in notices if notice not in seen]):
        by_user[entry.notice.user_id].append(entry)
    return [_update(one, stored[one.viewer.user_id or 0], by_user[one.viewer.user_id or 0]) for one in sockets]


def _update(socket: Socket, stored: frozenset[tuple[int, bool]], entries: list[Entry]) -> Update:
    here = [entry for entry in entries if socket.match_id and entry.notice.match_id == socket.match_id]
    listed = [entry for entry in entries if entry not in here and (entry.id, True) not in stored]
    unseen = frozenset(entry.id for entry in here if not entry.notice.quiet)
    sent, before = Sent(stored, frozenset(entry.id for entry in listed), unseen), _sent.get(socket)
    if before and sent.listed == before.listed and sent.here <= before.here:
        return Update(sent, "")
    # A table's page has no badge that could be out of date.
    if not before and socket.match_id and not listed:
        return Update(sent, "")
    fresh = [entry for entry in listed if before and entry.id not in before.listed and not entry.notice.quiet]
    with translation.override(socket.viewer.language):
        ids = {"ids": sorted(sent.listed), "here": sorted(sent.here)}
        has_turn = any(entry.kind is TURN for entry in listed)
        return Update(sent, render_frame("notices/inbox", entries=fresh[:MOST_POPPING_UP], has_turn=has_turn, **ids))


_reader = Batcher(_read, largest=200)


def refresh(socket: Socket) -> None:
    async def send() -> None:
        _sent[socket], frame = await _reader.ask(socket)
        if frame:
            await socket.push(frame)

    _sent.setdefault(socket, None)
    spawn(send())


def hear(told: Told) -> None:
    if isinstance(told.event, NoticesChanged):
        refresh(told.socket)


async def catch_up() -> None:
    sockets = [socket for socket in _sent if socket.is_open]
    for start in range(0, len(sockets), 400):
        batch = sockets[start : start + 400]
        stored = await in_database(_stored, [socket.viewer.user_id or 0 for socket in batch])
        for socket in batch:
            if not (sent := _sent.get(socket)) or sent.stored != stored[socket.viewer.user_id or 0]:
                refresh(socket)


async def send_heartbeats() -> None:
    quiet_since = time.monotonic() - HEARTBEAT_SECONDS
    for socket in [socket for socket in _page_sockets if socket.sent_at < quiet_since]:
        await socket.push(heartbeat_frame(0))
