"""Tells a review that waits for its analysis how that is going, and keeps the analysis at the front of the queue."""

import json
from collections.abc import Collection
from datetime import datetime

from django.utils import timezone

from games.models import Analysis, Match, Upload
from games.services.events import Event
from games.services.matches.visibility import NOT_OPEN, may_reveal
from games.services.refusals import NotAllowedError
from games.services.review import queue
from games.services.review.claims import AnalysisProgress, analysis_topic

from .base_socket import Socket
from .database import in_database
from .hub import hub

# Each check makes up for a lost event, and is the page's heartbeat.
CHECK_SECONDS = 3

_waiting: dict["ReviewSocket", int] = {}


class ReviewSocket(Socket):
    """It carries only a count of moves. The page then asks for the findings, as any other page does."""

    is_attended = False

    async def enter(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        analysis_id = await in_database(_open, self.match_id, route.get("upload", ""), self.viewer.user_id)
        if analysis_id is None:
            await self._tell(0, is_running=False)
        elif self.is_open:
            _waiting[self] = analysis_id
            await hub.subscribe(analysis_topic(analysis_id), self)
            await _check([self])

    def leave(self) -> None:
        if analysis_id := _waiting.pop(self, None):
            hub.unsubscribe(analysis_topic(analysis_id), self)

    async def on_event(self, event: Event) -> None:
        if isinstance(event, AnalysisProgress):
            await self._tell(event.done, event.is_running)

    async def _tell(self, done: int, is_running: bool) -> None:
        await self.push(json.dumps({"done": done, "running": is_running}))
        if self.is_open and not is_running:
            await self.close_with(1000)


def _open(match_id: int | None, upload_code: str, user_id: int | None) -> int | None:
    """The id of the analysis, if it is running."""
    source: Match | Upload | None
    if upload_code:
        source = Upload.objects.filter(code=upload_code).only("pk").first()
    else:
        source = Match.objects.filter(pk=match_id or 0).first()
    if source is None or (isinstance(source, Match) and not may_reveal(source, user_id)):
        raise NotAllowedError(NOT_OPEN)
    analysis = queue.find(source)
    if not (analysis and analysis.is_running):
        return None
    queue.note_open(analysis, user_id, timezone.now())
    return analysis.pk


def _progress(ids: Collection[int], now: datetime) -> dict[int, int]:
    queue.keep_open(ids, now)
    return dict(Analysis.objects.filter(pk__in=ids, due_at__isnull=False).values_list("pk", "choices_until"))


async def _check(sockets: Collection[ReviewSocket]) -> None:
    if ids := {socket: _waiting[socket] for socket in sockets if socket in _waiting}:
        running = await in_database(_progress, set(ids.values()), timezone.now())
        for socket, analysis_id in ids.items():
            await socket.on_event(AnalysisProgress(analysis_id, running.get(analysis_id, 0), analysis_id in running))


async def check_all() -> None:
    await _check(_waiting)
