"""`/ws/t/<id>/`, which tells a tournament's pages to ask again."""

from games.extension import Event, hub
from games.features.notices.sockets import PageSocket

from .store import TournamentChanged, topic_of

REFRESH = "<i data-refresh></i>"

_stale: set["TournamentSocket"] = set()


class TournamentSocket(PageSocket):
    """It says only that something changed. The page's own request decides what its viewer may see."""

    @property
    def topic(self) -> str:
        return topic_of(self.scope["url_route"]["kwargs"]["tournament"][:16])

    async def enter(self) -> None:
        await hub.subscribe(self.topic, self)
        await super().enter()
        _stale.add(self)

    def leave(self) -> None:
        hub.unsubscribe(self.topic, self)
        super().leave()

    async def on_event(self, event: Event) -> None:
        await super().on_event(event)
        if isinstance(event, TournamentChanged):
            _stale.add(self)


async def refresh_pages() -> None:
    """At most once a second, however many results come in."""
    sockets = list(_stale)
    _stale.clear()
    for socket in sockets:
        await socket.push(REFRESH)
