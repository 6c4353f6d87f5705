"""The stream under Daphne, with readers that are slow, stall or leave."""

import http.client
import json
import socket
import sys

import psutil
import pytest

from tests.benchmarks.machine import resident_kb
from tests.clients import Player
from tests.server import wait_until

pytestmark = pytest.mark.slow

RECORDS = "/api/players/mona/records.ndjson"
# Far more bytes than the system's buffers hold.
COUNT = 8000
HISTORY = f"""
from tests.api.copies import copy_matches
finished(person("mona"), person("sami"), target=101)
copy_matches({COUNT})
"""
SERVE = """
import django
django.setup()
from basra_site.server.patches import daphne
daphne.LONGEST_STALL_SECONDS = {stall}
from django.core.management import execute_from_command_line
execute_from_command_line(["manage.py", "serve", "--port", "0"])
"""


@pytest.fixture
def site(servers):
    made = servers(BASRA_RATE_LIMITS="on")
    made.command("migrate")
    made.run(HISTORY)
    return made


def start(site, stall=120):
    site.launch(sys.executable, "-c", SERVE.format(stall=stall)).wait()


def begin(site):
    connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.sock = socket.socket()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
    connection.sock.settimeout(60)
    connection.sock.connect(("127.0.0.1", site.port))
    connection.request("GET", RECORDS, headers={"Connection": "close"})
    return connection.getresponse()


def has_room(site):
    with begin(site) as response:
        return response.status == 200


def test_readers_that_wait_hold_little_memory_and_no_thread_and_one_that_leaves_frees_its_place(site):
    start(site)
    with begin(site) as response:
        assert sum(1 for _ in response) == COUNT
    before = resident_kb(site.process.pid)
    slow, *others = [begin(site) for _ in range(3)]

    # Streams take turns, so by the end of this one the others would be in memory if nothing held them back.
    whole = Player(site).get(RECORDS)
    assert whole.headers["Content-Encoding"] == "gzip" and whole.text.count("\n") == COUNT
    assert resident_kb(site.process.pid) - before < len(whole.content) / 1000 / 2

    others.append(begin(site))
    with begin(site) as refused:
        assert (refused.status, refused.headers["Retry-After"]) == (429, "5")
    for one in others:
        one.close()
    wait_until(lambda: has_room(site))
    assert slow.read() == whole.content


def test_a_reader_that_stalls_is_dropped_and_a_stream_that_fails_is_not_taken_for_whole(site):
    start(site, stall=1)
    stalled = [begin(site) for _ in range(4)]
    assert json.loads(stalled[0].readline())["players"] == ["mona", "sami"]
    wait_until(
        lambda: (
            not any(
                one.laddr.port == site.port and one.raddr for one in psutil.Process(site.process.pid).net_connections()
            )
        )
    )
    for one in stalled:
        with one, pytest.raises((ConnectionError, http.client.IncompleteRead)):
            one.read()

    site.run(f"from games.models import Move\nMove.objects.filter(match={COUNT - 100}).update(text='damaged')")
    with begin(site) as response, pytest.raises((ConnectionError, http.client.IncompleteRead)):
        response.read()
    assert "MalformedError" in site.log and has_room(site)
    site.stop()
    site.log_path.unlink()
