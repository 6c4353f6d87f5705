"""Runs the clocks: finds the matches that are due, and has timeouts, bots and waiting tables acted on."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError
from django.utils import timezone

from games.bots.greedy import greedy_move
from games.bots.levels import choose
from games.services import deadlines, outages, sql
from games.services.changes import TableChanged
from games.services.table import Table
from games.services.workers import workers

from . import hub
from .attendance import PROCESS_ID, attendance
from .database import interrupted, replace_dead_connections, urgently
from .rooms import rooms
from .tasks import spawn

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
MATCHES_A_TICK = 100
# Under the lease, so that a bot's turn is answered before another process takes it over.
LONGEST_THOUGHT = deadlines.BOT_LEASE.total_seconds() - 2


class Ticker:
    def __init__(self) -> None:
        self._wake = asyncio.Event()
        self._beat_at: datetime | None = None
        self._database_down = False

    def notice(self, news: hub.News) -> None:
        if isinstance(news, TableChanged) and news.table.due_at and news.table.due_at <= timezone.now():
            self._wake.set()

    async def step(self) -> None:
        self._wake.clear()
        try:
            await self._tick()
        except Error as error:
            if not self._database_down:
                logger.error("Clocks are paused until the database answers again: %s", str(error).partition("\n")[0])
            self._database_down = True
        else:
            if self._database_down:
                logger.info("The database answers again.")
            self._database_down = False
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wake.wait(), TICK_SECONDS)

    async def _tick(self) -> None:
        beat, due = await urgently(self._find_due)
        if beat and beat.registered:
            attendance.forget_saved()
        if beat and beat.clocks_renewed:
            spawn(asyncio.to_thread(replace_dead_connections))
            spawn(rooms.catch_up())
        for match_id in due:
            if turn := await urgently(self._act, match_id, rooms.known(match_id)):
                spawn(self._think(turn))
            if self._beat_is_due():
                # On a busy process the heartbeat must not wait for a long list.
                self._wake.set()
                break
        if len(due) == MATCHES_A_TICK:
            self._wake.set()

    def _beat_is_due(self) -> bool:
        return interrupted.is_set() or self._beat_at is None or abs(timezone.now() - self._beat_at) >= outages.BEAT

    def beat(self) -> outages.Beat:
        beat = outages.beat(PROCESS_ID, alone=not settings.REDIS_URL, interrupted=interrupted.is_set())
        interrupted.clear()
        self._beat_at = timezone.now()
        return beat

    def _find_due(self) -> tuple[outages.Beat | None, list[int]]:
        """The heartbeat comes first, so that after an outage clocks are renewed before any can run out."""
        now = timezone.now()
        beat = self.beat() if self._beat_is_due() else None
        return beat, sql.due_matches(now, MATCHES_A_TICK, PROCESS_ID)

    def _act(self, match_id: int, known: Table | None) -> deadlines.BotTurn | None:
        try:
            return deadlines.act(match_id, timezone.now(), known)
        except (InterfaceError, OperationalError):
            raise
        except Exception:
            logger.exception("Match %d crashed the ticker and is postponed.", match_id)
            deadlines.postpone(match_id, timezone.now())
            return None

    async def _think(self, turn: deadlines.BotTurn) -> None:
        try:
            job = workers.submit(choose, turn.level, turn.view, turn.match_id, workers.effort())
            move = await asyncio.wait_for(asyncio.wrap_future(job), LONGEST_THOUGHT)
        except Exception as error:
            logger.warning(
                "A bot of match %d gave no move (%s); it plays greedily.", turn.match_id, type(error).__name__
            )
            move = greedy_move(turn.view)
        await urgently(deadlines.play_bot_move, turn, move, rooms.known(turn.match_id))
