"""A real server stops and starts, seen as by a proxy that tries again only when its connection is refused."""

import itertools
import signal
import socket
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException, HTTPResponse

import psutil
import pytest

from tests.clients import Player, start_match
from tests.server import Server, free_port, wait_until

pytestmark = pytest.mark.slow

TOKEN = "a" * 32
FORM = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN, "Content-Type": "application/x-www-form-urlencoded"}
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
    "Sec-WebSocket-Version": "13",
}
REQUESTS = [
    ("GET", "/healthz", None, {}),
    ("GET", "/rules/", None, {}),
    ("POST", "/accounts/language/", "language=ar", FORM),
    ("GET", "/ws/lobby/", None, UPGRADE),
]


def outcome(port, request):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(*request)
        response = connection.getresponse()
        response.read()
    except (OSError, HTTPException) as error:
        return type(error).__name__
    finally:
        connection.close()
    return response.status


def answer_on(line):
    response = HTTPResponse(line)
    response.begin()
    response.read()
    return response


@pytest.mark.parametrize("command", ["manage.py serve --port", "-m daphne basra_site.asgi:application -p"])
def test_from_before_a_start_until_after_a_stop_each_request_is_answered_or_refused(tmp_path, command):
    server, seen, done = Server(tmp_path, free_port()), [], threading.Event()

    def ask():
        for request in itertools.cycle(REQUESTS):
            seen.append(outcome(server.port, request))
            if done.wait(0.02 if seen[-1] == "ConnectionRefusedError" else 0):
                return

    with ThreadPoolExecutor(12) as threads:
        try:
            for _ in range(12):
                threads.submit(ask)
            server.launch(sys.executable, *command.split(), str(server.port))
            wait_until(lambda: seen.count(101) > 40, 120, "answers")
        finally:
            try:
                server.stop()
            finally:
                done.set()
    assert set(seen) == {"ConnectionRefusedError", 101, 200, 302}, Counter(seen)
    assert (server.process.returncode, "Traceback" in server.log) == (0, False), server.log


def test_a_stop_waits_for_requests_but_not_for_ever_and_then_closes_sockets(tmp_path):
    head = "".join(f"{name}: {value}\r\n" for name, value in FORM.items())
    half = f"POST /accounts/language/ HTTP/1.1\r\nHost: localhost\r\n{head}Content-Length: 11\r\n\r\nlang".encode()
    with Server(tmp_path) as server:
        _, sockets = start_match(Player(server, "mona"), Player(server, "sami"), pace=120)
        # These are still in the system's queue when the signal comes.
        server.freeze()
        slow, stuck, *queued = lines = [socket.create_connection(("127.0.0.1", server.port), 30) for _ in range(100)]
        for line in lines:
            line.sendall(half if line in (slow, stuck) else half + b"uage=ar")
        server.process.send_signal(signal.SIGTERM)
        server.thaw()
        wait_until(lambda: outcome(server.port, REQUESTS[0]) == "ConnectionRefusedError")
        assert {answer_on(line).status for line in queued} == {302}
        # Play goes on meanwhile.
        for one in sockets:
            one.play()
        slow.sendall(b"uage=ar")
        answer = answer_on(slow)
        assert (answer.status, answer.headers["Connection"]) == (302, "close")
        assert [one.close_code() for one in sockets] == [1012, 1012]
        assert server.process.wait(20) == 0
        for line in lines:
            line.close()
    assert "Stopping with 1 requests unfinished" in server.log


def test_a_stop_does_not_wait_for_a_worker_that_gets_no_cpu(servers):
    server = servers().start().wait_for_bots()
    workers = server.children()
    assert workers
    for worker in workers:
        worker.suspend()
    try:
        # More bots' turns than the pool hands to its workers, so that some are still waiting.
        mona = Player(server, "mona")
        tables = [start_match(mona, opponents="expert", pace=0)[1][0] for _ in range(12)]
        for table in tables:
            table.play()
        server.stop()
        assert server.process.returncode == 0
        assert not any(worker.is_running() for worker in workers)
    finally:
        for worker in filter(psutil.Process.is_running, workers):
            worker.kill()
