"""`/ws/t/<id>/`, which tells a tournament's pages to ask again."""

from games.extension import Batcher, Event, NotAllowedError, gate, hub
from games.features.clubs.membership import ONLY_MEMBERS
from games.features.notices.sockets import PageSocket

from .access import may_follow
from .store import TournamentChanged, topic_of

REFRESH = "<i data-refresh></i>"

_stale: set["TournamentSocket"] = set()
_may_follow = Batcher(may_follow, largest=200)


class TournamentSocket(PageSocket):
    """It says only that something changed. The page's own request decides what its viewer may see."""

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
        await gate.add(self)
        await self.check_access()
        await hub.subscribe(self.topic, self)
        await super().enter()
        _stale.add(self)

    def leave(self) -> None:
        gate.remove(self)
        hub.unsubscribe(self.topic, self)
        super().leave()

    async def on_event(self, event: Event) -> None:
        await super().on_event(event)
        if isinstance(event, TournamentChanged):
            _stale.add(self)


async def refresh_pages() -> None:
    """At most once a second, however many results come in."""
    sockets = [socket for socket in _stale if not (socket.is_held and socket.is_open)]
    _stale.difference_update(sockets)
    for socket in sockets:
        await socket.push(REFRESH)
