"""The load generator: seats on sockets, duels between them, and the pace at which they move.

It shares the machine with the server, so it reads frames with regular expressions and keeps none of them.
"""

import asyncio
import gc
import http.client
import random
import time
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

MOVES_A_ROUND = 48
# A move that has not come back to both seats in this many seconds is lost.
PATIENCE = 30


class BrokenRunError(Exception):
    """The run did not do the work that it was to measure, so it has no figure."""


async def post(port, path, fields, headers=None, method="POST"):
    """Gives the response, with its bytes as `body`."""

    def send():
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request(method, path, urlencode(fields), form | (headers or {}))
            response = connection.getresponse()
            response.body = response.read()
        if response.status >= 400:
            raise BrokenRunError(f"{method} {path} was answered with {response.status}")
        return response

    return await asyncio.to_thread(send)


class Client:
    """One socket, read for as long as it is open. It offers compression, as browsers do."""

    def __init__(self):
        self.dropped = self.has_heard = False
        self._closing = False
        self._changed = asyncio.Event()

    async def open(self, port, path, headers=None):
        self.socket = await connect(
            f"ws://127.0.0.1:{port}{path}",
            additional_headers=headers,
            proxy=None,
            ping_interval=None,
            open_timeout=PATIENCE,
            close_timeout=2,
        )
        self._reader = asyncio.create_task(self._read_all())
        return self

    async def _read_all(self):
        try:
            with suppress(ConnectionClosed):
                while True:
                    await self.read(await self.socket.recv(decode=False))
                    self.has_heard = True
                    self._changed.set()
        finally:
            self.dropped = not self._closing
            self._changed.set()

    async def read(self, frame):
        raise NotImplementedError

    async def until(self, condition, patience=PATIENCE):
        async with asyncio.timeout(patience):
            while not condition():
                if self.dropped:
                    raise ConnectionError(f"the server closed a socket with code {self.socket.close_code}")
                self._changed.clear()
                await self._changed.wait()

    async def close(self):
        self._closing = True
        await self.socket.close()
        await self._reader


class Seat(Client):
    """A player. Subclasses read a server's frames into `saw`, and word a move for it."""

    def __init__(self, seed):
        super().__init__()
        self.random = random.Random(seed)
        self.ply, self.moves, self.ended = -1, [], False
        self.seen_at, self.frame_bytes = 0.0, 0

    def saw(self, frame, ply, moves, ended):
        if ply > self.ply:
            self.seen_at = time.perf_counter()
            self.frame_bytes += len(frame)
        self.ply, self.moves, self.ended = ply, moves, ended

    def message(self, move):
        raise NotImplementedError

    async def send_a_move(self):
        await self.socket.send(self.message(self.random.choice(self.moves)))


class Duel:
    def __init__(self, seats):
        self.seats = seats
        self.sent = self.lost = 0

    @property
    def over(self):
        return bool(self.lost) or any(seat.ended or seat.dropped for seat in self.seats)

    async def move(self):
        """Play a random legal move and see it reach both seats. Gives the seconds it took to reach the opponent."""
        mover, opponent = self.seats if self.seats[0].moves else reversed(self.seats)
        ply, began = mover.ply, time.perf_counter()
        self.sent += 1
        try:
            await mover.send_a_move()
            await opponent.until(lambda: opponent.ply > ply)
            await mover.until(lambda: mover.ply > ply)
        except (TimeoutError, ConnectionError, ConnectionClosed):
            self.lost += 1
            return time.perf_counter() - began
        return opponent.seen_at - began

    async def close(self):
        for seat in self.seats:
            await seat.close()


async def each(work, items, at_once=16):
    """`work(item)` for every item, a few at a time. Gives the results in order."""
    room = asyncio.Semaphore(at_once)

    async def one(item):
        async with room:
            return await work(item)

    return await asyncio.gather(*map(one, items))


async def close_all(things):
    await each(lambda thing: thing.close(), things)


async def rush(duels, moves):
    """Play as fast as the server answers, to warm it up."""
    await each(lambda duel: play([duel], moves, 0), duels)


async def play(duels, moves, period, *, on_time=False):
    """Each duel makes this many moves, one every `period` seconds. Gives every move's seconds to the opponent.

    Duels start at random moments of the first period, so moves bunch as people's do. The timetable is fixed:
    a slow answer delays no other duel, and no later move but those already due. With `on_time`, moves still
    unsent a period after the timetable's end are given up.
    """
    waits, began = [], time.perf_counter()

    async def keep_playing(duel, phase):
        for number in range(moves):
            await asyncio.sleep(began + (phase + number) * period - time.perf_counter())
            if duel.over or (on_time and time.perf_counter() > began + (moves + 1) * period):
                return
            waits.append(await duel.move())

    await asyncio.gather(*(keep_playing(duel, duel.seats[0].random.random()) for duel in duels))
    return waits


def require_intact(duels):
    if broken := sum(bool(duel.lost) or any(seat.dropped for seat in duel.seats) for duel in duels):
        raise BrokenRunError(f"{broken} of {len(duels)} duels lost a move or a socket")


@contextmanager
def steady():
    """Hold off our own garbage collector, whose pauses would be taken for the server's. Gives a list that fills
    with how late our own loop runs, in seconds."""
    lags = []

    async def watch():
        while True:
            began = time.perf_counter()
            await asyncio.sleep(0.02)
            lags.append(time.perf_counter() - began - 0.02)

    gc.collect()
    gc.disable()
    watcher = asyncio.create_task(watch())
    try:
        yield lags
    finally:
        watcher.cancel()
        gc.enable()
