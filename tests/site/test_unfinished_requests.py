"""Requests that never end hold a bounded amount of memory for a bounded time, and honest slow ones get through."""

import asyncio
import select
import socket
import sys
from contextlib import ExitStack, suppress

import pytest

from basra_site.server.arriving import Arriving
from basra_site.web import limits
from tests.clients import Player
from tests.server import wait_until

MB = 1024 * 1024


class Line:
    def __init__(self):
        self.now, self.refused = 0, {}
        self.arriving = Arriving(lambda: self.now)

    def open(self, name, address="192.0.2.1"):
        """Gives a function that sends so many bytes."""

        def refuse(status):
            self.refused[name] = (status, self.now)

        self.arriving.begin(refuse, address)
        return lambda count: self.arriving.receive(refuse, count)

    def wait(self, seconds):
        self.now += seconds
        asyncio.run(self.arriving.refuse_the_slow())


def test_a_byte_now_and_then_buys_no_time_but_a_bad_line_has_half_an_hour():
    line = Line()
    drip, bad_line = line.open("drip"), line.open("bad line")
    drip(4 * MB)
    while len(line.refused) < 2:
        line.wait(40)
        drip(1)
        bad_line(40 * 300)
    assert line.refused == {"drip": (408, 80), "bad line": (408, 1840)}
    assert line.arriving.total == 0


@pytest.mark.parametrize(("address", "size"), [("192.0.2.1", MB // 2), ("192.0.2.2", 3 * MB)])
def test_those_who_fill_the_memory_make_room_for_others(address, size):
    line = Line()
    line.open("honest", address)(size)
    for number in range(200):
        line.open(number)(MB)
        assert line.arriving.total <= limits.ARRIVING_BYTES
    assert "honest" not in line.refused and len(line.refused) > 150


def test_unfinished_headers_count_too():
    line = Line()
    for number in range(4000):
        line.open(number)
    assert line.refused and line.arriving.total <= limits.ARRIVING_BYTES


# A server with two seconds of patience in place of a minute.
IMPATIENT = """
import sys
from twisted.web import http
from basra_site.cli import main
from basra_site.web import limits
limits.BODY_SLACK_SECONDS, http.HTTPFactory.timeOut = 2, property(lambda self: 2, lambda self, value: None)
sys.argv[1:] = ["serve", "--port", "0"]
main()
"""
HEAD = b"POST /records/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"


def connect(site, cleanup, data):
    client = cleanup.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))
    with suppress(OSError):
        client.sendall(data)
    return client


def is_over(client):
    """Sends one more byte unless the server has answered or hung up."""
    if select.select([client], [], [], 0.05)[0]:
        return True
    client.sendall(b"a")
    return False


@pytest.mark.slow
def test_a_server_ends_what_drips_and_answers_what_is_only_slow(servers):
    site = servers()
    site.launch(sys.executable, "-c", IMPATIENT).wait()
    with ExitStack() as cleanup:
        drips = [connect(site, cleanup, data) for data in (b"GET /", b"GET / HTTP/1.1\r\nX: ", HEAD % MB)]
        slow, sent = connect(site, cleanup, HEAD % (100 * 1024)), 0

        def all_have_ended():
            nonlocal sent
            sent += slow.send(b"a" * 200)
            return sum(map(is_over, drips)) == len(drips)

        wait_until(all_have_ended, 10)
        assert drips[2].recv(100).startswith(b"HTTP/1.1 408")
        slow.sendall(b"a" * (100 * 1024 - sent))
        # Django's answer to a form with no CSRF token.
        assert slow.recv(100).startswith(b"HTTP/1.1 403")


@pytest.mark.slow
def test_a_server_that_is_full_of_uploads_still_takes_a_form(servers):
    site = servers().start()
    with ExitStack() as cleanup:
        held = [connect(site, cleanup, HEAD % (4 * MB) + bytes(3 * MB)) for _ in range(30)]
        wait_until(lambda: len(select.select(held, [], [], 0)[0]) >= 14)
        assert Player(site, "mona").get("/accounts/settings/").status_code == 200
    assert "Unfinished requests hold too much memory" in site.log and "Traceback" not in site.log
