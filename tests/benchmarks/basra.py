"""A real `basra serve` under load: its people, their tables and their sockets."""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from typing import NamedTuple

from tests.cluster.daemons import Postgres, Redis
from tests.server import Server, postgres_database

from .load import MOVES_A_ROUND, BrokenRunError, Client, Duel, Seat, each, post
from .report import say

# The longest clock, so that none runs out while two thousand sockets connect.
PACE = 120
STOP_SECONDS = 3
CSRF_TOKEN = "b" * 32

_STATUS = re.compile(rb'data-status="(\w+)"')
_PLY = re.compile(rb'data-ply="(\d+)"')
_MOVE = re.compile(rb'data-move="([^"]+)"')
# Renewed clocks are expected once, at the start. Any more, and the server has taken its own load for an outage.
_COMPLAINT = re.compile(r" ((?:WARNING|ERROR|CRITICAL) .*|Renewed the clocks.*)")
_ARABIC = re.compile("[ء-ي]")


def started(cleanup, daemon):
    # Before it starts, so that an interruption meanwhile leaves nothing behind.
    cleanup.push(daemon)
    return daemon.start()


def cluster(cleanup):
    """Starts PostgreSQL and Redis, and gives the settings for a server on them."""
    postgres, redis = started(cleanup, Postgres()), started(cleanup, Redis())
    return {"DATABASE_URL": postgres_database(postgres.url, "basra"), "REDIS_URL": redis.url}


class Person(NamedTuple):
    id: int
    session: str
    language: str

    @property
    def headers(self):
        return {
            "Cookie": f"sessionid={self.session}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Accept-Language": self.language,
        }


class BasraSeat(Seat):
    def __init__(self, person):
        super().__init__(person.id)
        self.person, self.language = person, None

    async def read(self, frame):
        status = _STATUS.search(frame)
        if status and status[1] != b"waiting":
            self.language = self.language or ("ar" if _ARABIC.search(frame.decode()) else "en")
            self.saw(frame, int(_PLY.search(frame)[1]), _MOVE.findall(frame), status[1] != b"playing")

    def message(self, move):
        return f'{{"move": "{move.decode()}", "ply": {self.ply}}}'

    async def dealt(self):
        await self.until(lambda: self.ply >= 0)
        if self.language != self.person.language:
            raise BrokenRunError(f"a seat asked for {self.person.language} and was sent {self.language}")


class Listener(Client):
    """A page that waits for a notice."""

    link = None

    async def read(self, frame):
        if found := re.search(rb'href="(/m/\w+/)"', frame):
            self.link = found[1].decode()

    async def called_to(self):
        await self.until(lambda: self.link)
        return self.link


class Basra:
    """Default settings but for the rate limits. Every other person reads Arabic, so each duel has both languages."""

    def __init__(self, cleanup, people, name="Basra", **environment):
        self.name = name
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="basra-bench-"))
        self.server = Server(folder, **{"BASRA_TEMPO": "1", "BASRA_AUTO_ANALYSIS": "on"} | environment)
        self._furnishing = dict(self.server.environment)
        cleanup.callback(self.stop)
        self._people = (
            Person(*account, ("en", "ar")[number % 2])
            for number, account in enumerate(self.furnish("people", count=people))
        )

    def start(self):
        self.pid, self.port = self.server.start().process.pid, self.server.port
        say(f"{self.name} is process {self.pid}.")
        return self

    def stop(self):
        if self.server.process and self.server.process.returncode is None:
            self.server.process.terminate()
            try:
                self.server.process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                # A crowded server says goodbye to every table, and its data is about to be deleted anyway.
                self.server.kill()
            complaints = Counter(re.sub(r"\d+", "N", line) for line in _COMPLAINT.findall(self.server.log))
            for complaint, times in complaints.most_common(5):
                say(f"{self.name} logged, {times} times: {complaint}")
            if (crash := self.server.log.find("Traceback")) >= 0:
                say(self.server.log[crash : crash + 4000])

    def furnish(self, job, **arguments):
        done = subprocess.run(
            [sys.executable, "-m", "tests.benchmarks.furnish"],
            input=json.dumps([job, arguments]),
            cwd=self.server.code,
            env=self._furnishing,
            capture_output=True,
            text=True,
            timeout=600,
        )
        if done.returncode:
            raise BrokenRunError(f"the database could not be furnished with {job}:\n{done.stderr}")
        return json.loads(done.stdout)

    def census(self):
        return Counter(self.furnish("census"))

    def stored_moves(self):
        return self.census()["person"]

    def someone(self):
        return next(self._people)

    async def post(self, person, path, **fields):
        return await post(self.port, path, fields, person.headers)

    async def get(self, person, path):
        return await post(self.port, path, {}, person.headers, "GET")

    async def listen(self, person, path):
        return await Listener().open(self.port, path, person.headers)

    async def make_table(self, host, **fields):
        """Gives its path."""
        return (await self.post(host, "/play/new/", **{"pace": PACE, **fields})).headers["Location"]

    async def sit(self, person, path, *, seed=False, port=None):
        seat = await BasraSeat(person).open(port or self.port, "/ws" + path, person.headers)
        if seed:
            await seat.socket.send(json.dumps({"seed": f"{person.id:032x}"}))
        return seat

    async def new_duel(self, target=151, **fields):
        """A rated duel, made, joined and dealt through the public routes."""
        host, guest = self.someone(), self.someone()
        path = await self.make_table(host, target=target, rated="on", **fields)
        await self.post(guest, path + "join/")
        return await self.resume((path, host, guest), seed=True)

    def prepare(self, plies, preset="classic", target=151, pace=PACE, **conditions):
        """A duel for each of these plies, played that far through the services. `resume` sits down at one."""
        pairs = [(self.someone(), self.someone()) for _ in plies]
        wanted = [[host.id, guest.id, ply] for (host, guest), ply in zip(pairs, plies, strict=True)]
        say(f"Preparing {len(pairs):,} matches.")
        codes = self.furnish("matches", wanted=wanted, preset=preset, target=target, pace=pace, **conditions)
        return [(f"/m/{code}/", *pair) for code, pair in zip(codes, pairs, strict=True)]

    def prepare_crowd(self, duels):
        """Spread evenly over a round, so that any moment has its share of every kind of move.

        Best done before the server starts, which gives each clock a whole turn again.
        """
        return self.prepare([number % MOVES_A_ROUND for number in range(duels)])

    async def resume(self, prepared, *, seed=False):
        path, *people = prepared
        seats = [await self.sit(person, path, seed=seed) for person in people]
        for seat in seats:
            await seat.dealt()
        return Duel(seats)

    async def resume_all(self, prepared):
        return await each(self.resume, prepared)
