"""Carries each committed change, from whichever thread made it, to this process's sockets and to the bus."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass

from games.services.matches.changes import Change, LobbyChanged, SessionsChanged, TableChanged

from .attendance import attendance
from .lobby import lobby
from .rooms import rooms
from .tasks import spawn

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Phrase:
    match_id: int
    seat: int
    phrase: str


News = Change | Phrase

# Also told of this process's news: the ticker, and with Redis the bus.
followers: list[Callable[[News], None]] = []
_queue: asyncio.Queue[News] = asyncio.Queue()


def post(news: News) -> None:
    """On the event loop: announce something that happened in this process."""
    _queue.put_nowait(news)


async def drained() -> None:
    await _queue.join()


async def run() -> None:
    while True:
        news = await _queue.get()
        try:
            for follower in followers:
                follower(news)
            await deliver(news)
        except Exception:
            logger.exception("A change could not be delivered.")
        finally:
            _queue.task_done()


async def deliver(news: News) -> None:
    match news:
        case TableChanged():
            await rooms.advance(news.table)
        case LobbyChanged():
            lobby.note(news)
        case SessionsChanged():
            spawn(attendance.check_sessions(news.user_id))
        case Phrase():
            await rooms.say(news.match_id, news.seat, news.phrase)
