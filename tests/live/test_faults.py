"""What goes wrong on a table's socket, against a real server."""

import json
import socket

import pytest
from websockets.exceptions import InvalidStatus

from tests.clients import PASSWORD, Player, start_match, unique
from tests.server import wait_until


@pytest.fixture
def duel(server):
    """Mona is on turn. Her opponent's name is Arabic, which no group's name could hold."""
    mona, ahmad = Player(server, unique("mona")), Player(server, unique("أحمد"))
    path, (hers, his) = start_match(mona, ahmad)
    with hers, his:
        yield mona, path, hers, his


def test_a_move_sent_twice_and_again_on_the_next_turn_plays_one_card(duel):
    *_, hers, his = duel
    move = {"move": hers.table.moves[0], "ply": 0}
    hers.send(**move)
    hers.send(**move)
    for _ in range(2):
        answer = hers.expect(lambda frame: frame.ply == 1)
        assert not answer.notice
    his.play()
    hers.until(lambda table: table.ply == 2)
    # A repeat of the stored move is no error. Another move for that ply is.
    for stale, is_refused in ((move, False), ({"move": hers.table.moves[0], "ply": 0}, True)):
        hers.send(**stale)
        answer = hers.expect(lambda frame: frame.status)
        assert (answer.ply, answer.your_turn, len(answer.cards("hand"))) == (2, True, 3)
        assert bool(answer.notice) == is_refused


def test_two_tabs_move_at_once_and_both_show_the_one_card(duel):
    mona, path, hers, his = duel
    with mona.connect(path) as other_tab:
        moves = other_tab.until(lambda table: table.your_turn).moves
        hers.send(move=moves[0], ply=0)
        other_tab.send(move=moves[-1], ply=0)
        hands = [tab.until(lambda table: table.ply == 1).cards("hand") for tab in (hers, other_tab)]
    assert hands[0] == hands[1] and len(hands[0]) == 3
    assert his.play().ply == 2


@pytest.mark.parametrize("signed_in", [True, False])
def test_a_spectators_move_is_refused(server, duel, signed_in):
    _, path, hers, _ = duel
    with Player(server, unique("hala") if signed_in else None).connect(path) as watcher:
        watcher.send(move=hers.table.moves[0], ply=0)
        assert watcher.expect(lambda frame: "watching" in frame.notice).ply == 0


def test_signing_out_in_another_tab_closes_the_socket(duel):
    mona, _, hers, _ = duel
    mona.post("/accounts/logout/")
    assert hers.close_code() == 4401


def test_changing_the_password_on_another_device_closes_the_socket(server, duel):
    mona, _, hers, _ = duel
    phone = Player(server)
    phone.post("/accounts/login/", login=mona.name, password=PASSWORD)
    new = {"password1": "ten-of-diamonds", "password2": "ten-of-diamonds"}
    assert phone.post("/accounts/password/change/", oldpassword=PASSWORD, **new).is_redirect
    assert hers.close_code() == 4401


def test_a_sign_out_that_nothing_announced_refuses_the_move_and_closes_a_quiet_socket_too(server, duel):
    mona, path, hers, his = duel
    server.run(f"User.objects.filter(seats__match__code={path.split('/')[2]!r}).update(password='changed')")
    hers.send_if_open(move=hers.table.moves[0], ply=0)
    assert hers.close_code() == his.close_code() == 4401
    assert 'data-ply="0"' in mona.get(path).text


NONSENSE = [
    *("", "{", "null", "[]", "7", '"move"', "[" * 4000, "\0", "x" * 5000, b"\xff\x00", b"{}"),
    '{"move": "AS", "ply": 1e999}',
    '{"move": "\\ud800", "ply": 0}',
    '{"move": "AS", "ply": ' + "9" * 4000 + "}",
    *(json.dumps({"move": move, "ply": 0}) for move in (None, 7, [], {}, "", "\0", "<script>", "AS x " * 500)),
    *(json.dumps({"move": "AS", "ply": ply}) for ply in (None, True, [], -1, 0.5, "²", "\0", 10**30)),
    *(json.dumps({key: value}) for key in ("seed", "say", "read") for value in (None, [], "\0" * 32, "0" * 32 + "\n")),
]


def test_nonsense_gets_a_notice_and_the_match_goes_on(duel):
    *_, hers, _ = duel
    for message in NONSENSE:
        hers.socket.send(message)
        answer = hers.expect(lambda frame: frame.notice)
        assert answer.ply == 0 and "<script" not in answer.html.lower()
    assert hers.play().ply == 1


def test_a_huge_message_closes_only_its_own_socket(duel):
    mona, path, hers, _ = duel
    with mona.connect(path) as other_tab:
        other_tab.socket.send("x" * 70_000)
        assert other_tab.close_code() in (1006, 1009)
    assert hers.play().ply == 1


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_another_sites_page_cannot_open_a_socket(duel, origin):
    mona, path, *_ = duel
    for address in (path, "/lobby/"):
        with pytest.raises(InvalidStatus, match="403"):
            mona.connect(address, origin=origin)


@pytest.mark.parametrize("path", ["/", "/nothing/", "/m/nosuchtable/", "/m/%00/", "/m/" + "a" * 5000 + "/"], ids=len)
def test_a_socket_to_nowhere_is_refused(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        Player(server).connect(path)


@pytest.mark.slow
def test_a_client_that_never_reads_is_dropped_and_the_match_goes_on(server, duel):
    _, path, hers, _ = duel
    with socket.create_connection(("127.0.0.1", server.port)) as deaf:
        headers = "Host: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
        deaf.sendall(f"GET /ws{path} HTTP/1.1\r\n{headers}\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode())
        assert b" 101 " in deaf.recv(100)

        def is_dropped():
            try:
                # Empty text frames, each of which is answered with the whole table.
                deaf.sendall(b"\x81\x80\0\0\0\0" * 20)
            except ConnectionError:
                return True

        wait_until(is_dropped, 60)
    assert hers.play().ply == 1
