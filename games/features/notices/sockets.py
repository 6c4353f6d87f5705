"""Sends a player's notices down whichever socket their page has. `/ws/inbox/` is for pages that have no other."""

import time
from collections import defaultdict
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.utils import translation

from games.extension import HEARTBEAT_SECONDS, Batcher, Socket, Told, heartbeat_frame, in_database, render_frame, spawn

from . import tracking
from .models import NEWS, Notice
from .store import NoticesChanged
from .wording import entries_for

# How long a page may miss a notice whose event was lost.
CATCH_UP_SECONDS = 10
MOST_POPPING_UP = 3

# The ids of the notices that each socket has been sent. None until it has been sent any list.
_sent: WeakKeyDictionary[Socket, frozenset[int] | None] = WeakKeyDictionary()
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
    ids: frozenset[int]
    frame: str


def _read(sockets: list[Socket]) -> list[Update | None]:
    by_user = defaultdict(list)
    for notice in Notice.objects.filter(user__in={one.viewer.user_id for one in sockets}).order_by("-pk"):
        by_user[notice.user_id].append(notice)
    return [_update(socket, by_user[socket.viewer.user_id or 0]) for socket in sockets]


def _update(socket: Socket, notices: list[Notice]) -> Update | None:
    if any(notice.match_id == socket.match_id and notice.kind in NEWS for notice in notices):
        tracking.clear_news_of(socket.viewer.user_id or 0, socket.match_id or 0)
    elsewhere = [notice for notice in notices if notice.match_id != socket.match_id]
    ids, before = frozenset(notice.pk for notice in elsewhere), _sent.get(socket)
    if ids == before:
        return None
    # A table's page has no badge that could be out of date.
    if before is None and socket.match_id and not ids:
        return Update(ids, "")
    fresh = [notice for notice in elsewhere if before is not None and notice.pk not in before and not notice.quiet]
    entries = entries_for(fresh[:MOST_POPPING_UP])
    with translation.override(socket.viewer.language):
        return Update(ids, render_frame("notices/inbox", ids=sorted(ids), entries=entries))


_reader = Batcher(_read, largest=200)


def refresh(socket: Socket) -> None:
    async def send() -> None:
        if update := await _reader.ask(socket):
            _sent[socket] = update.ids
            if update.frame:
                await socket.push(update.frame)

    _sent.setdefault(socket, None)
    spawn(send())


def hear(told: Told) -> None:
    if isinstance(told.event, NoticesChanged):
        refresh(told.socket)


def _stored_ids(user_ids: list[int]) -> dict[int, set[tuple[int, int]]]:
    found = defaultdict(set)
    for notice in Notice.objects.filter(user__in=user_ids):
        found[notice.user_id].add((notice.pk, notice.match_id))
    return found


async def catch_up() -> None:
    sockets = [socket for socket in _sent if socket.is_open]
    for start in range(0, len(sockets), 400):
        batch = sockets[start : start + 400]
        stored = await in_database(_stored_ids, [socket.viewer.user_id for socket in batch])
        for socket in batch:
            ids = {pk for pk, match_id in stored[socket.viewer.user_id or 0] if match_id != socket.match_id}
            if frozenset(ids) != _sent.get(socket):
                refresh(socket)


async def send_heartbeats() -> None:
    quiet_since = time.monotonic() - HEARTBEAT_SECONDS
    for socket in [socket for socket in _page_sockets if socket.sent_at < quiet_since]:
        await socket.push(heartbeat_frame(0))
