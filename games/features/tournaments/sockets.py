"""`/ws/t/<id>/`, which sends a tournament's pages the rows that have changed, or tells them to ask again."""

from collections import defaultdict

from games.extension import Batcher, Event, NotAllowedError, gate, hub, in_own_thread
from games.features.clubs.membership import ONLY_MEMBERS
from games.features.notices.sockets import PageSocket

from .access import may_follow
from .store import TournamentChanged, topic_of
from .views.changes import Shown, Watcher, changes_for

# For a change of name, which has no event, and for an event that was lost.
CATCH_UP_SECONDS = 5

_open: set["TournamentSocket"] = set()
_stale: set["TournamentSocket"] = set()
_may_follow = Batcher(may_follow, largest=200)


class TournamentSocket(PageSocket):
    shown: Shown | None = None
    is_held = False

    @property
    def code(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament"][:16])

    @property
    def topic(self) -> str:
        return topic_of(self.code)

    def hold_frames(self) -> None:
        self.is_held = True

    async def check_access(self) -> None:
        if not await _may_follow.ask((self.code, self.viewer.user_id)):
            raise NotAllowedError(ONLY_MEMBERS)
        self.is_held = False

    async def enter(self) -> None:
        _open.add(self)
        await gate.add(self)
        await self.check_access()
        await hub.subscribe(self.topic, self)
        await super().enter()
        _stale.add(self)

    def leave(self) -> None:
        gate.remove(self)
        _open.discard(self)
        hub.unsubscribe(self.topic, self)
        super().leave()

    async def on_event(self, event: Event) -> None:
        await super().on_event(event)
        if isinstance(event, TournamentChanged):
            _stale.add(self)


async def catch_up() -> None:
    _stale.update(socket for socket in _open if socket.shown)


async def refresh_pages() -> None:
    """At most once a second, however many results come in."""
    sockets = [socket for socket in _stale if not (socket.is_held and socket.is_open)]
    _stale.difference_update(sockets)
    by_code = defaultdict(list)
    for socket in sockets:
        by_code[socket.code].append(socket)
    watchers = {
        code: [Watcher(one.viewer.user_id, one.viewer.language, one.shown) for one in audience]
        for code, audience in by_code.items()
    }
    if not watchers:
        return
    changes = await in_own_thread(lambda: [changes_for(*each) for each in watchers.items()])
    for audience, theirs in zip(by_code.values(), changes, strict=True):
        for socket, (frame, shown) in zip(audience, theirs, strict=True):
            if socket.is_held:
                # Whether its viewer may still see this is being checked.
                _stale.add(socket)
                continue
            socket.shown = shown
            if frame:
                await socket.push(frame, public=frame)
