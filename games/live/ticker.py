"""Runs the clocks: finds the matches that are due, and has timeouts, bots and waiting tables acted on."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.db import Error, InterfaceError, OperationalError
from django.utils import timezone

from games.engine.errors import UnknownRulesError
from games.services.clocks import deadlines, outages
from games.services.matches import sql
from games.services.matches.changes import Change, TableChanged
from games.services.matches.table import Table

from .arrivals import arrivals
from .attendance import PROCESS_ID, attendance
from .bot_turns import play_turn
from .database import Lane, in_database, interrupted, replace_dead_connections
from .rooms import rooms
from .tasks import spawn

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.2
MATCHES_A_TICK = 100


class Ticker:
    def __init__(self) -> None:
        self._wake = asyncio.Event()
        self._beat_at: datetime | None = None
        self._database_down = False

    def wake_if_due(self, loop: asyncio.AbstractEventLoop, change: Change) -> None:
        """From any thread. A deadline that has already come need not wait for the next tick."""
        if isinstance(change, TableChanged) and change.table.due_at and change.table.due_at <= timezone.now():
            loop.call_soon_threadsafe(self._wake.set)

    async def step(self) -> None:
        self._wake.clear()
        try:
            await self._tick()
        except Error as error:
            self._report_outage(error)
        with suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                await self._wake.wait()

    async def _tick(self) -> None:
        # In the lane of moves, so every move that arrived before now has started by the time this returns.
        due = await in_database(self._find_due, timezone.now(), lane=Lane.PLAY)
        # All at once, or on a busy process each would wait behind a whole queue of moves.
        jobs = [in_database(self._act, match_id, rooms.known(match_id), lane=Lane.ENDINGS) for match_id in due]
        for turn in await asyncio.gather(*jobs, return_exceptions=True):
            if isinstance(turn, deadlines.BotTurn):
                spawn(play_turn(turn))
        if len(due) == MATCHES_A_TICK:
            self._wake.set()

    async def keep_beating(self) -> None:
        """Called every second."""
        try:
            beat = await in_database(self.beat, lane=Lane.HEARTBEAT)
        except Error as error:
            self._report_outage(error)
            return
        if beat.registered:
            attendance.forget_saved()
        if beat.clocks_renewed:
            spawn(asyncio.to_thread(replace_dead_connections))
            spawn(rooms.catch_up())

    def _report_outage(self, error: Error) -> None:
        if not self._database_down:
            logger.error("Clocks are paused until the database answers again: %s", str(error).partition("\n")[0])
        self._database_down = True

    def beat(self) -> outages.Beat:
        began, was_interrupted = timezone.now(), interrupted.is_set()
        beat = outages.beat(PROCESS_ID, alone=not settings.REDIS_URL, interrupted=was_interrupted)
        if arrivals.crowd_is_returning():
            outages.hold_clocks_of_absent(timezone.now())
        if was_interrupted or self._database_down:
            logger.info("The database answers again.")
        # An interruption during this beat is left for the next.
        if was_interrupted:
            interrupted.clear()
        self._database_down = False
        # A beat that was itself held up has not seen that gap, so it counts from when it began.
        self._beat_at = began
        return beat

    def _may_be_after_an_outage(self) -> bool:
        """If so, no clock runs out until the next heartbeat, which renews them first."""
        return interrupted.is_set() or not self._beat_at or abs(timezone.now() - self._beat_at) > outages.OUTAGE

    def _find_due(self, now: datetime) -> list[int]:
        return [] if self._may_be_after_an_outage() else sql.due_matches(now, MATCHES_A_TICK, PROCESS_ID)

    def _act(self, match_id: int, known: Table | None) -> deadlines.BotTurn | None:
        if self._may_be_after_an_outage():
            return None
        try:
            return deadlines.act(match_id, timezone.now(), known)
        except (InterfaceError, OperationalError):
            raise
        except UnknownRulesError as error:
            logger.error("Match %d is postponed: %s.", match_id, error)
        except Exception:
            logger.exception("Match %d crashed the ticker and is postponed.", match_id)
        deadlines.postpone(match_id, timezone.now())
        return None


ticker = Ticker()
