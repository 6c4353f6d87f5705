"""People who use a real server through its public routes and socket, with no browser."""

import itertools
import json
import os
import ssl
import time
from contextlib import suppress

import requests
from selectolax.lexbor import LexborHTMLParser
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PASSWORD = "seven-of-diamonds"
_numbers = itertools.count(1)


def unique(name):
    """Tests share a server, so each needs names of its own."""
    return f"{name}{os.getpid() % 1000}{next(_numbers)}"


class Frame:
    def __init__(self, html):
        self.html = html
        self.dom = LexborHTMLParser(html)
        table = self.dom.css_first("[data-status]")
        self.data = table.attributes if table else {}
        self.status = self.data.get("data-status")
        self.ply = int(self.data.get("data-ply", -1))
        self.your_turn = self.data.get("data-your-turn") == "true"

    def cards(self, zone):
        return [card.attributes["data-card"] for card in self.dom.css(f'[data-zone="{zone}"] [data-card]')]

    @property
    def moves(self):
        return [move.attributes["data-move"] for move in self.dom.css("[data-move]")]

    @property
    def notice(self):
        notice = self.dom.css_first("#notice")
        return notice.text(strip=True) if notice else ""


def tls_for_sockets(authority):
    """The client reads on one thread while it writes on another, and TLS 1.3's late tickets sometimes break that."""
    context = ssl.create_default_context(cafile=authority)
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


class Connection:
    """One socket. `table` is the latest frame that held a table."""

    def __init__(self, socket):
        self.socket = socket
        self.table = None
        self.frames = []

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def send_if_open(self, **message):
        with suppress(ConnectionClosed):
            self.send(**message)

    def next(self, timeout=30):
        frame = Frame(self.socket.recv(timeout))
        self.frames.append(frame)
        if frame.status:
            self.table = frame
        return frame

    def expect(self, condition):
        """The next frame that meets the condition."""
        # Heartbeats keep coming, so a timeout on each frame is not enough.
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            if condition(frame := self.next()):
                return frame
        raise AssertionError("no such frame came")

    def until(self, condition):
        """The current table if it meets the condition, or else the next that does."""
        if self.table and condition(self.table):
            return self.table
        return self.expect(lambda frame: frame.status and condition(frame))

    def play(self):
        """Wait for the turn, play the first legal move and wait to see it made; or give the ended table."""
        frame = self.until(lambda table: table.your_turn or table.status in ("finished", "aborted"))
        if frame.your_turn:
            self.send(move=frame.moves[0], ply=frame.ply)
            return self.until(lambda table: table.ply > frame.ply or table.status != "playing")
        return frame

    def close_code(self):
        """Read on until the server closes the socket."""
        try:
            self.expect(lambda frame: False)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else 1006

    def close(self):
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


class Player:
    """Signed up under this name, or a visitor if there is none."""

    def __init__(self, server, name=None, language="en"):
        self.server, self.name = server, name
        self.session = requests.Session()
        self.session.trust_env = False
        self.session.headers["Accept-Language"] = language
        self.get("/accounts/signup/")
        if name:
            done = self.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
            assert done.status_code == 302, done.text

    def get(self, path, **options):
        return self.session.get(self.server.url + path, timeout=30, **options)

    def post(self, path, **fields):
        headers = {"X-CSRFToken": self.session.cookies["csrftoken"]}
        return self.session.post(self.server.url + path, fields, headers=headers, allow_redirects=False, timeout=30)

    def make_table(self, **fields):
        """Gives the table's path, such as /m/abc/."""
        made = self.post("/play/new/", **fields)
        assert made.status_code == 302, made.text
        return made.headers["Location"]

    def connect(self, path, server=None, origin=None):
        server = server or self.server
        headers = {
            "Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.session.cookies),
            "Accept-Language": self.session.headers["Accept-Language"],
        }
        if forwarded := self.session.headers.get("X-Forwarded-For"):
            headers["X-Forwarded-For"] = forwarded
        return Connection(open_socket(server, path, headers, origin))


def open_socket(server, path, headers, origin=None):
    address = f"ws://127.0.0.1:{server.port}/ws{path}"
    opening = connect(
        address, origin=origin or server.url, additional_headers=headers, proxy=None, max_queue=None, open_timeout=30
    )
    return opening.__enter__()


def start_match(host, *guests, **fields):
    """Make a table, seat everyone and see it dealt. Gives its path and each player's connection."""
    path = host.make_table(**{"target": 0, "players": max(2, 1 + len(guests)), **fields})
    for guest in guests:
        assert guest.post(path + "join/").status_code == 302
    connections = [player.connect(path) for player in (host, *guests)]
    for index, connection in enumerate(connections):
        connection.send(seed=f"{index + 1:032x}")
    for connection in connections:
        connection.until(lambda table: table.status == "playing")
    return path, connections


def play_out(connections):
    """Play the first legal move for whoever is on turn until the match ends; gives each one's last table."""
    ply = max(connection.table.ply for connection in connections)
    while True:
        tables = [c.until(lambda table, ply=ply: table.ply >= ply or table.status != "playing") for c in connections]
        if all(table.status != "playing" for table in tables):
            return tables
        for connection, table in zip(connections, tables, strict=True):
            if table.your_turn:
                connection.send(move=table.moves[0], ply=table.ply)
        ply = max(table.ply for table in tables) + 1
