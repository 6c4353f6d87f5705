"""`/ws/t/<id>/`, which tells a tournament's pages to ask again."""

from django.urls import path

from games.features.notices.sockets import PageSocket
from games.live import base_socket
from games.live.hub import hub
from games.live.tasks import periodic
from games.services.events import Event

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


@periodic(1)
async def _refresh_pages() -> None:
    """At most once a second, however many results come in."""
    sockets = list(_stale)
    _stale.clear()
    for socket in sockets:
        await socket.push(REFRESH)


base_socket.feature_routes.append(path("ws/t/<slug:tournament>/", TournamentSocket.as_asgi()))
