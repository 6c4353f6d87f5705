"""The people of a rush: pages that reconnect, browsers that fetch, and bystanders whose duels must not notice."""

import asyncio
import random
import time
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple
from urllib.parse import urlencode

from websockets.exceptions import WebSocketException

from .basra import BasraSeat
from .load import close_all, each, rush
from .report import Row, percentile

BYSTANDERS = 20
BYSTANDERS_SECONDS_A_MOVE = 0.5
LONGEST_REQUEST_SECONDS = 60
# As static/js/connection.js had them in 1.0, whose pages are still open during an upgrade.
OPENING_SECONDS, LONGEST_RETRY_SECONDS = 8, 3


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes
    seconds: float

    @property
    def size(self):
        return len(self.body)


async def fetch(port, path, headers, fields=None):
    """A GET, or with fields a POST, on a connection of its own. A thread for each would be the load's own limit."""
    began, body = time.perf_counter(), urlencode(fields or {})
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
    headers = {"Host": "127.0.0.1", "Connection": "close", **headers, **({} if fields is None else form)}
    lines = [f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
    async with asyncio.timeout(LONGEST_REQUEST_SECONDS):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write("\r\n".join([*lines, "", body]).encode())
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
    status, *fields = head.decode().split("\r\n")
    answered = dict(field.split(": ", 1) for field in fields)
    return Answer(int(status.split()[1]), answered, content, time.perf_counter() - began)


class OldPage:
    """A table's page of 1.0, whose player moves about `thought` seconds after seeing their turn.

    It gives up on a socket that is silent for 8 seconds and tries again at once. Otherwise it retries within 3.
    """

    def __init__(self, port, path, person, thought):
        self.port, self.path, self.person, self.thought = port, path, person, thought
        self.random = random.Random(person.id)
        # When it last got its table on a new socket; None while it has none.
        self.seated_at, self.tries = None, 0
        self.task = asyncio.create_task(self._stay())

    async def _stay(self):
        failures = 0
        while True:
            seat = BasraSeat(self.person)
            self.tries += 1
            try:
                async with asyncio.timeout(OPENING_SECONDS):
                    await seat.open(self.port, "/ws" + self.path, self.person.headers)
                    await seat.until(lambda seat=seat: seat.has_heard)
                await seat.dealt()
                self.seated_at, failures = time.perf_counter(), 0
                await self._play(seat)
            except TimeoutError:
                continue
            except (OSError, WebSocketException):
                pass
            finally:
                self.seated_at = None
                with suppress(AttributeError):
                    seat.socket.transport.abort()
            await asyncio.sleep(min(LONGEST_RETRY_SECONDS, 0.25 * 2**failures) * self.random.uniform(0.5, 1))
            failures += 1

    async def _play(self, seat):
        while True:
            await seat.until(lambda: seat.moves, patience=None)
            with suppress(TimeoutError):
                await seat.until(lambda: False, patience=self.thought * self.random.uniform(0.5, 1.5))
            ply = seat.ply
            if seat.moves:
                await seat.send_a_move()
                await seat.until(lambda ply=ply: seat.ply > ply or seat.ended, patience=None)


async def all_seated(pages, since, patience):
    """Gives how many have their table again, and the seconds that the last of them took."""
    deadline = time.perf_counter() + patience
    while True:
        times = [page.seated_at - since for page in pages if page.seated_at and page.seated_at > since]
        if len(times) == len(pages) or time.perf_counter() > deadline:
            return len(times), max(times, default=patience)
        await asyncio.sleep(0.1)


async def close_pages(pages):
    for page in pages:
        page.task.cancel()
    for failure in await asyncio.gather(*(page.task for page in pages), return_exceptions=True):
        if isinstance(failure, Exception):
            raise failure


@asynccontextmanager
async def bystanders(basra, most=0.5):
    """Duels that play on through the block. Gives a list that then holds the rows of how they fared."""
    duels = await each(lambda _: basra.new_duel(preset="lebanese"), range(BYSTANDERS), at_once=4)
    await rush(duels, 4)
    waits, rows, is_over = [], [], False

    async def keep_playing(duel):
        await asyncio.sleep(BYSTANDERS_SECONDS_A_MOVE * duel.seats[0].random.random())
        while not (is_over or duel.over):
            waits.append(await duel.move())
            await asyncio.sleep(BYSTANDERS_SECONDS_A_MOVE)

    playing = asyncio.gather(*map(keep_playing, duels))
    try:
        yield rows
    finally:
        is_over = True
        await playing
    p99, lost = percentile(waits, 0.99), sum(duel.lost for duel in duels)
    figure = f"{p99:.2f} s of {len(waits)} moves"
    rows.append(Row(f"  p99 of {BYSTANDERS} other duels", figure, f"< {most} s", p99 < most))
    rows.append(Row("  their moves refused or lost", str(lost), "0", not lost))
    await close_all(duels)
