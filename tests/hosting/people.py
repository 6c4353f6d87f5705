"""People who reach the site by its name over HTTPS, and keep at it while it is worked on."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import NamedTuple

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.engine.moves import parse_move
from tests.clients import Connection, Player, start_match, tls_for_sockets
from tests.crash.clients import CUT_OFF
from tests.hosting.container import HOST

PATIENCE = 120


@contextmanager
def meanwhile(step, seconds):
    """Repeats the step in a thread, with a rest between, and raises what it raised."""
    done = threading.Event()

    def repeat():
        while not done.is_set():
            step()
            done.wait(seconds)

    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(repeat)
        try:
            yield
        finally:
            done.set()
        running.result()


def answers(site):
    with suppress(OSError):
        return Person(site).get("/healthz").status_code == 200
    return False


class Person(Player):
    """Trusts only the site's own authority."""

    def get(self, path, **options):
        return self.session.get(self.server.url + path, timeout=PATIENCE, verify=self.server.authority, **options)

    def post(self, path, **fields):
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"], "Origin": self.server.url}
        options = {"allow_redirects": False, "timeout": PATIENCE, "verify": self.server.authority}
        return self.session.post(self.server.url + path, fields, headers=headers, **options)

    def connect(self, path):
        opening = connect(
            f"wss://{HOST}/ws{path}",
            ssl=tls_for_sockets(self.server.authority),
            origin=self.server.url,
            additional_headers={"Cookie": "; ".join(f"{one.name}={one.value}" for one in self.session.cookies)},
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
        )
        return Connection(opening.__enter__())

    def is_signed_in(self):
        answer = self.get("/accounts/settings/", allow_redirects=False)
        return answer.status_code == 200 and self.name in answer.text

    def is_operator(self):
        return self.get("/admin/", allow_redirects=False).status_code == 200


class Error(NamedTuple):
    at: float
    status: int | str
    detail: str


class Visitor:
    """Reads a page and sends a form, each over and over, and never tries anything twice."""

    def __init__(self, site):
        self.reader, self.sender = Person(site), Person(site)
        self.waits, self.errors = [], []

    def _ask(self, request, status):
        began = time.monotonic()
        try:
            answer = request()
            if answer.status_code != status:
                self.errors.append(Error(time.time(), answer.status_code, answer.request.method))
        except OSError as error:
            self.errors.append(Error(time.time(), "no answer", repr(error)))
        self.waits.append(time.monotonic() - began)

    @contextmanager
    def browsing(self):
        with (
            meanwhile(lambda: self._ask(lambda: self.reader.get("/accounts/login/"), 200), 0.2),
            meanwhile(lambda: self._ask(lambda: self.sender.post("/accounts/language/", language="en"), 302), 0.2),
        ):
            yield self

    def __str__(self):
        span = f" within {self.errors[-1].at - self.errors[0].at:.1f} s" if self.errors else ""
        return f"{len(self.waits)} requests, {len(self.errors)} errors{span}, longest wait {max(self.waits):.1f} s"


class Pair:
    """Two people at a rated match, who reconnect as a page does and note each move that they saw made."""

    def __init__(self, site):
        self.people = [Person(site, "mona"), Person(site, "سامي")]
        self.seen = {}
        self.sockets = []
        self.reconnections = 0

    def sit(self, target):
        self.path, self.sockets = start_match(*self.people, target=target, pace=120, rated="on")
        self.moves = self.seen[self.path] = []
        self.sent = None
        for _ in range(4):
            self.move()

    def leave(self):
        for socket in self.sockets:
            socket.close()
        self.sockets = []

    def move(self):
        """Makes one, unless the match has ended; says whether it did."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self._move()
            except (ConnectionClosed, *CUT_OFF):
                if time.monotonic() > deadline:
                    raise
                self.leave()
                time.sleep(0.5)

    def _move(self):
        ply = len(self.moves)
        if not self.sockets:
            for person in self.people:
                self.sockets.append(person.connect(self.path))
            self.reconnections += 1
            for socket in self.sockets:
                assert socket.until(lambda table: True).ply >= ply, "a move was lost"
        while True:
            tables = [socket.until(lambda table: table.ply >= ply) for socket in self.sockets]
            if any(table.ply > ply for table in tables):
                assert self.sent, "a move was made for them"
                self.moves.append(self.sent)
                self.sent = None
                return True
            if any(table.status != "playing" for table in tables):
                assert {table.status for table in tables} <= {"playing", "finished"}
                return False
            on_turn = [socket for socket in self.sockets if socket.table.your_turn]
            for socket in on_turn:
                self.sent = parse_move(socket.table.moves[0])
                socket.send(move=socket.table.moves[0], ply=ply)
                socket.until(lambda table: table.ply > ply)
            if not on_turn:
                # Between rounds.
                for socket in self.sockets:
                    socket.next()

    def play_out(self):
        while self.move():
            # The site limits a socket's messages.
            time.sleep(0.1)
        self.leave()

    @contextmanager
    def playing(self):
        """Slowly, so that a long match outlasts several upgrades."""

        def step():
            if not self.move():
                self.leave()
                self.sit(151)

        with meanwhile(step, 3):
            yield
