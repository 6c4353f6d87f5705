"""Each limit refuses the one who reaches it, and leaves other tables as they were."""

import errno
import http.client
import json
import socket
from contextlib import ExitStack, closing

import pytest

from basra_site.web import limits
from tests.clients import Player, start_match, unique
from tests.server import ROOT, Server, wait_until


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limited")
    with Server(folder, BASRA_RATE_LIMITS="on", BASRA_TRUSTED_PROXIES="127.0.0.1") as running:
        _, (bystander,) = start_match(Player(running, "bystander"), opponents="easy", pace=0)
        yield running
        assert bystander.play().ply >= 1
    assert "Traceback" not in running.log, running.log


def test_a_player_has_only_so_many_sockets_even_if_they_open_together(site):
    mona = Player(site, unique("mona"))
    with ExitStack() as stack:
        tabs = [stack.enter_context(mona.connect("/lobby/")) for _ in range(limits.SOCKETS_PER_USER + 2)]
        assert ["too many pages" in tab.next().notice for tab in tabs] == [False] * limits.SOCKETS_PER_USER + [True] * 2
        assert tabs[-1].close_code() == 4429
    wait_until(lambda: not mona.connect("/lobby/").next().notice)


def test_visitors_at_one_address_have_only_so_many_sockets(site):
    crowd, elsewhere = Player(site), Player(site)
    crowd.session.headers["X-Forwarded-For"] = "203.0.113.5"
    with ExitStack() as stack:
        tabs = [stack.enter_context(crowd.connect("/lobby/")) for _ in range(limits.SOCKETS_PER_ADDRESS + 1)]
        assert not tabs[-2].next().notice
        assert tabs[-1].close_code() == 4429
        assert not stack.enter_context(elsewhere.connect("/lobby/")).next().notice
    wait_until(lambda: not crowd.connect("/lobby/").next().notice)


def test_a_flood_of_messages_closes_its_socket_with_the_reason(site):
    mona = Player(site, unique("mona"))
    with mona.connect(mona.make_table()) as flooder:
        for _ in range(limits.MESSAGE_BURST * 10):
            flooder.send_if_open(seed="0" * 32)
        assert flooder.close_code() == 4429
        assert "too many messages" in flooder.frames[-1].notice


def test_a_player_has_only_so_many_tables_waiting(site):
    mona = Player(site, unique("mona"))
    tables = [mona.make_table() for _ in range(limits.OPEN_TABLES)]
    refusal = mona.post("/play/new/")
    assert refusal.status_code == 429 and "tables waiting already" in refusal.text
    mona.post(tables[0] + "leave/")
    mona.make_table()


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_cap_gets_a_page_that_says_so(site, chunked):
    body = b"x" * (limits.BODY_BYTES + 1)
    answer = Player(site, language="ar").session.post(site.url + "/play/new/", iter([body]) if chunked else body)
    assert answer.status_code == 413 and "ميغابايت" in answer.text
    assert "/accounts/login/" not in answer.text


def test_a_pasted_record_of_a_megabyte_is_read_and_a_larger_one_is_explained(site):
    mona = Player(site, unique("mona"))
    record = json.loads((ROOT / "tests/data/matches.jsonl").read_text().splitlines()[0])["record"]
    padded = json.dumps(record | {"notes": "ق" * 500_000}, ensure_ascii=False)
    assert mona.post("/records/", text=padded).is_redirect
    refusal = mona.post("/records/", text=padded * 2)
    assert refusal.status_code == 413 and "up to 1 MB" in refusal.text


def test_an_enormous_body_is_refused_before_it_is_sent(site):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=30)) as connection:
        connection.request("POST", "/records/", headers={"Content-Length": str(10**10)})
        assert connection.getresponse().status == 413


def test_a_client_that_stops_reading_is_dropped(server):
    mona = Player(server, unique("mona"))
    path, (own,) = start_match(mona, opponents="easy", pace=0)
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in mona.session.cookies)
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", server.port))
        line.sendall(
            f"GET /ws{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\nCookie: {cookies}\r\n\r\n".encode()
        )
        assert b" 101 " in line.recv(20)
        # Each of these masked one-letter messages is answered with the whole table, about 4 KB.
        line.sendall(b"\x81\x81\0\0\0\0x" * 3000)
        wait_until(lambda: line.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) == errno.ECONNRESET, 60)
    assert own.play().ply >= 1


def test_a_socket_to_a_match_of_a_later_version_is_told_why_and_closed(server):
    mona = Player(server, unique("mona"))
    path = mona.make_table(private="on")
    server.run(f"Match.objects.filter(code='{path.split('/')[2]}').update(rules_version=99)")
    with mona.connect(path) as own:
        assert "does not know" in own.next().notice
        assert own.close_code() == 4403
