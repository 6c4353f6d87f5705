"""The site's server, in this process and on one thread, so that a seed decides everything that happens.

The routes, sockets, jobs and database are the real ones. The clock moves only when it is told to, what the server would
give to other threads runs here in a seeded order, and the bots do not search.
"""

import asyncio
import json
import logging
import uuid
from concurrent.futures import Future
from datetime import timedelta
from functools import partial
from itertools import count

from channels.consumer import AsyncConsumer
from channels.routing import URLRouter
from django.core.cache import caches
from django.utils import timezone

from games.analysis.grades import Grade, Verdict
from games.analysis.reasons import Reason, Why
from games.bots import levels, readiness
from games.bots.styles import Sight
from games.live import database, runtime, tasks
from games.live.attendance import PROCESS_ID, attendance
from games.live.ticker import ticker
from games.models import Match, Presence, Process
from games.services.clocks import outages
from games.services.review import job
from games.services.workers.pool import workers

# In one wait, each of which runs every job.
MOST_STOPS = 8


_numbers = count()


def _hash_by_age(one):
    """A set of these then has the same order in every run, wherever they lie in memory."""
    if not hasattr(one, "_number"):
        one._number = next(_numbers)
    return one._number


class _Task(asyncio.Task):
    __hash__ = _hash_by_age


class Socket:
    """A browser's end of a socket. `frames` holds what has come and has not been read."""

    def __init__(self, server, path, headers):
        self.server, self.frames, self.is_open = server, [], True
        self._sent = asyncio.Queue()
        self._sent.put_nowait({"type": "websocket.connect"})
        scope = {"type": "websocket", "path": path, "headers": headers, "query_string": b"", "client": ["127.0.0.1", 1]}
        self.task = server.loop.create_task(server.sockets(scope, self._sent.get, self._hear))
        self.task.add_done_callback(server.note_crash)

    async def _hear(self, message):
        if message["type"] == "websocket.send":
            self.frames.append(message["text"])
        elif message["type"] == "websocket.close":
            self.close()

    def send(self, **message):
        self._sent.put_nowait({"type": "websocket.receive", "text": json.dumps(message)})

    def close(self):
        if self.is_open:
            self.is_open = False
            self._sent.put_nowait({"type": "websocket.disconnect", "code": 1001})


class Server(logging.Handler):
    def __init__(self, clock, dice):
        super().__init__(logging.ERROR)
        self.clock, self.dice, self.errors, self._queued = clock, dice, [], []
        self.loop = asyncio.new_event_loop()
        self.loop.set_task_factory(lambda loop, work, **options: _Task(work, loop=loop, **options))
        AsyncConsumer.__hash__ = _hash_by_age
        self.sockets = URLRouter(runtime.socket_routes())
        logging.getLogger().addHandler(self)
        database._submit = self._submit
        self.loop.run_in_executor = lambda _, function, *arguments: self._queue(99, partial(function, *arguments))
        _skip_searches(dice)
        self.start()

    def emit(self, record):
        self.errors.append(self.format(record))

    def note_crash(self, task):
        if not task.cancelled() and task.exception():
            logging.getLogger().error("A socket crashed.", exc_info=task.exception())

    def _submit(self, lane, call, result):
        work = partial(call[0], *call[1])
        if isinstance(result, Future):
            result.set_result(self._outside_loop(work))
        else:
            self._queue(lane, work, result)

    def _outside_loop(self, work):
        """Django refuses the database to a thread whose event loop is running."""
        asyncio._set_running_loop(None)
        try:
            return work()
        finally:
            asyncio._set_running_loop(self.loop)

    def _queue(self, lane, work, result=None):
        result = result or self.loop.create_future()
        self._queued.append((lane, work, result))
        return result

    def settle(self):
        """Runs until the server has nothing left to do at this moment."""
        while True:
            self.loop.call_soon(self.loop.stop)
            self.loop.run_forever()
            if self.loop._ready:
                continue
            if not self._queued:
                return
            # A lane keeps its order. On PostgreSQL the lanes have threads of their own, so any may come first.
            lane = self.dice.choice(self._queued)[0]
            _, work, result = self._queued.pop([one[0] for one in self._queued].index(lane))
            database._resolve(result, database.attempt(work))

    def wait(self, length):
        """Lets time pass with the server running. It stops at the deadlines on the way."""
        end = timezone.now() + length
        while (now := timezone.now()) < end:
            hop = end
            if end - now >= outages.OUTAGE / 2:
                due = Match.objects.filter(due_at__gt=now).order_by("due_at").values_list("due_at", flat=True).first()
                hop = min(end, max(due or end, now + max(timedelta(seconds=1), length / MOST_STOPS)))
                # The heartbeats that are skipped.
                Process.objects.filter(pk=PROCESS_ID).update(beat_at=hop)
                ticker._beat_at = hop
            self.clock.move(hop - now)
            self.settle()

    def start(self):
        self.loop.call_soon(runtime.start)
        self.settle()

    def stop(self, sockets, crash):
        """After a crash, the database still says that the process and its sockets are there."""
        if crash:
            dead = uuid.UUID(int=self.dice.getrandbits(128))
            Process.objects.update(id=dead)
            Presence.objects.update(process=dead)
        tasks.cancel_all()
        attendance.close()
        for socket in sockets:
            socket.close()
        self.settle()
        if crash:
            runtime.events.senders.clear()
            runtime.changes.listeners.clear()
        else:
            self.loop.create_task(runtime.stop())
            self.settle()
        for cache in caches.all():
            cache.clear()


def _skip_searches(dice):
    def at_once(function, *arguments):
        job = Future()
        job.set_result(function(*arguments))
        return job

    def any_grade(view, move):
        others = [other for other in view.legal_moves() if other.card != move.card]
        if not others or dice.random() < 0.8:
            return Grade(move, Verdict.BEST if others else Verdict.FORCED)
        loss = round(dice.uniform(3, 9), 2)
        return Grade(move, Verdict.MISTAKE, loss, 0.1, loss / 2, others[0], Reason(Why.LONG_RUN, others[0].card))

    workers.submit = at_once
    # Or a run would depend on when the test suite's compiling ends.
    readiness.is_compiled = readiness.is_installed = lambda: True
    levels.expert = levels.hard = lambda view, *_: levels.medium(view)
    play_in = levels.play_in
    levels.play_in = lambda style, view, own_dice: (
        play_in(style, view, own_dice) if style.sight is Sight.NEXT_REPLY else levels.medium(view)
    )
    job.grade, job.luck_of_deals = any_grade, lambda *_: []
    job.match_chances = lambda games: [[1 / games[0].rules.sides] * games[0].rules.sides for _ in games]
    job.MOVES_A_JOB = job.MOVES_AN_IDLE_JOB = 1000
