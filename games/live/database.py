"""The threads on which sockets and the ticker use the database. Each keeps its connection open.

SQLite has one writer at a time, so one thread takes every lane in order of priority. On PostgreSQL the lanes have
threads of their own, so that waiting for the network overlaps.

Without kept connections, a move costs 2.1 times as much. Without the lanes' priority, its p99 beside 100 endings is 1.4
s, not 0.06. With one thread for moves and PostgreSQL 5 ms away, its p99 is 555 ms, not 21.
"""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from enum import IntEnum
from functools import cache, partial
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection, connections

from basra_site.web import overload
from basra_site.web.threads import LiveThread

from .shared_commit import Outcome, attempt, attempt_together, let_other_writers_in

T = TypeVar("T")
Call = tuple[Callable[..., Any], tuple[Any, ...]]

LONGEST_HOLD_SECONDS = 0.01


class Lane(IntEnum):
    # First, so that a long queue is never mistaken for an outage.
    HEARTBEAT = 0
    PLAY = 1
    # A round's last move may end the match, which costs as much as twenty moves. Deadlines share its lane, so a
    # move that has arrived is played before its clock runs out.
    ENDINGS = 2
    # However many pages are connecting, they hold up a move by one job at most.
    ORDINARY = 3


# A job is refused when this many wait for its lane's threads. Where lanes share them, that leaves room for moves.
# The heartbeat has one job at a time.
MOST_WAITING = {Lane.PLAY: 10_000, Lane.ENDINGS: 10_000, Lane.ORDINARY: 5_000}

POSTGRES_THREADS: dict[tuple[Lane, ...], int] = {
    # A move makes two round trips, so these carry about 600 a second to a database 5 ms away.
    (Lane.PLAY,): 8,
    (Lane.ENDINGS,): 2,
    (Lane.HEARTBEAT, Lane.ORDINARY): 2,
}


class Job(NamedTuple):
    lane: Lane
    order: int
    run: Callable[[], Any]
    result: "asyncio.Future[Any] | Future[Any]"


# Set when the database has failed a job or a queue was full, until the ticker has given back the time lost.
interrupted = threading.Event()

_order = count()
_latest_moves: deque["asyncio.Future[Any]"] = deque(maxlen=4)
# Rises when any thread's connection fails, since the others' have probably failed too.
_failures = 0


class _Thread(LiveThread):
    def __init__(self, jobs: PriorityQueue[Job]) -> None:
        super().__init__(name="database", daemon=True)
        self.jobs = jobs
        self.failures_seen = _failures

    def run(self) -> None:
        _leave_pool()
        while True:
            first = self.jobs.get()
            if self.failures_seen != _failures:
                self.failures_seen = _failures
                connection.close()
            # In an outage, each shared transaction would wait out the lock, for jobs that may not need it.
            if self._next_is_like(first) and connection.vendor == "sqlite" and not interrupted.is_set():
                self._run_together(first)
            else:
                _hand_back(first, attempt(first.run))

    def _next_is_like(self, job: Job) -> bool:
        """Whether the next job could share a commit with this one."""
        with self.jobs.mutex:
            waiting = self.jobs.queue
            return job.lane in (Lane.PLAY, Lane.ENDINGS) and bool(waiting) and waiting[0].lane is job.lane

    def _run_together(self, first: Job) -> None:
        taken = [first]

        def queued() -> Iterator[Callable[[], Any]]:
            stop_at = time.monotonic() + LONGEST_HOLD_SECONDS
            yield first.run
            while time.monotonic() < stop_at and not self.jobs.empty():
                if (job := self.jobs.get()).lane is not first.lane:
                    self.jobs.put(job)
                    return
                taken.append(job)
                yield job.run

        if outcomes := attempt_together(queued()):
            for job, outcome in zip(taken, outcomes, strict=True):
                _hand_back(job, outcome)
            if self._next_is_like(first):
                let_other_writers_in()
        else:
            # Run alone, a damaged match fails only its own job.
            for job in taken:
                _hand_back(job, attempt(job.run))


def _hand_back(job: Job, outcome: Outcome) -> None:
    if isinstance(job.result, Future):
        _resolve(job.result, outcome)
    elif not (loop := job.result.get_loop()).is_closed():
        loop.call_soon_threadsafe(_resolve, job.result, outcome)


@cache
def _queues() -> dict[Lane, PriorityQueue[Job]]:
    """Starts the threads on first use."""
    plan = {tuple(Lane): 1} if connection.vendor == "sqlite" else POSTGRES_THREADS
    queues: dict[Lane, PriorityQueue[Job]] = {}
    for lanes, threads in plan.items():
        queues |= dict.fromkeys(lanes, PriorityQueue())
        for _ in range(threads):
            _Thread(queues[lanes[0]]).start()
    return queues


def in_database(function: Callable[..., T], *arguments: Any, lane: Lane = Lane.ORDINARY) -> "asyncio.Future[T]":
    """Run a service. The jobs of a lane start in the order asked."""
    result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
    _submit(lane, (function, arguments), result)
    if lane is Lane.PLAY:
        _latest_moves.append(result)
    return result


def is_move_under_way() -> bool:
    """For long work on any thread, which can step aside until it is not."""
    return not all(move.done() for move in _latest_moves.copy())


async def in_own_thread(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service that takes long enough to hold up moves."""

    def run() -> T:
        try:
            return function(*arguments)
        finally:
            connection.close()

    return await asyncio.to_thread(run)


def blocking(function: Callable[..., T], *arguments: Any) -> T:
    """Run a service and hold up the event loop meanwhile, for what must precede any request."""
    result: Future[T] = Future()
    _submit(Lane.HEARTBEAT, (function, arguments), result)
    return result.result()


def _submit(lane: Lane, call: Call, result: "asyncio.Future[Any] | Future[Any]") -> None:
    queue = _queues()[lane]
    if lane in MOST_WAITING and queue.qsize() >= MOST_WAITING[lane]:
        result.set_exception(turn_away("jobs for the database"))
    else:
        queue.put(Job(lane, next(_order), partial(_run, *call), result))


def turn_away(what: str) -> OperationalError:
    """For a queue that is full. It counts as a short outage: callers know that error, and no clock runs out."""
    overload.note_shed(what)
    interrupted.set()
    return OperationalError(f"too many {what} are waiting")


def _resolve(result: "asyncio.Future[Any] | Future[Any]", outcome: Outcome) -> None:
    if result.cancelled():
        return
    if outcome.error:
        result.set_exception(outcome.error)
    else:
        result.set_result(outcome.value)


def _leave_pool() -> None:
    """A connection of its own never queues behind pages, and while PostgreSQL is down it fails at once."""
    options = {name: value for name, value in connection.settings_dict["OPTIONS"].items() if name != "pool"}
    connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


def _run(function: Callable[..., T], arguments: tuple[Any, ...]) -> T:
    global _failures
    try:
        return function(*arguments)
    except Error as error:
        if isinstance(error, InterfaceError | OperationalError):
            interrupted.set()
        # Each thread reconnects before its next job, and so outlives a restart of the database.
        # SQLite's stays: without an open connection, even a read needs room on the disk.
        if connection.vendor != "sqlite":
            _failures += 1
        raise


def replace_dead_connections() -> None:
    """Otherwise the pages' pool finds them one by one, and sleeps for longer after each."""
    if pool := getattr(connections.create_connection("default"), "pool", None):
        pool.check()
