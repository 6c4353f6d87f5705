"""Searches behind matches, on several processes and across a restart."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.clients import Player
from tests.cluster.tables import join_at, start_together

pytestmark = pytest.mark.cluster


def press_play(player):
    path = player.post("/play/", at_once="on").headers["Location"]
    socket = player.connect(path)
    socket.send(seed="0" * 32)
    socket.until(lambda table: table.status == "playing")
    return path, socket


def shown(socket, selector):
    """The first such element that the socket has brought, or brings."""
    earlier = (frame for frame in socket.frames if frame.dom.css_first(selector))
    frame = next(earlier, None) or socket.expect(lambda frame: frame.dom.css_first(selector))
    return frame.dom.css_first(selector).attributes


def accept(player, socket):
    player.post("/play/offer/", offer=shown(socket, "#offer")["data-offer"], accept="on")
    return shown(socket, "#to-found")["href"]


def test_six_seekers_on_two_processes_who_accept_together_get_three_tables(node):
    servers = start_together(node(), node())
    players = [Player(servers[number % 2], f"seeker{name}") for number, name in enumerate("abcdef")]
    with ThreadPoolExecutor(len(players)) as threads:
        sockets = [socket for _, socket in threads.map(press_play, players)]
        tables = list(threads.map(accept, players, sockets))
    assert [tables.count(table) for table in tables] == [2] * 6
    assert servers[0].run("print(Match.objects.filter(origin='quick').count())").strip() == "3"


def test_a_search_outlives_its_process_and_each_tab_is_asked(node):
    one, two = start_together(node(), node())
    mona, sami = Player(one, "mona"), Player(two, "sami")
    path, _ = press_play(mona)
    one.kill()
    mona = join_at(two, mona)
    first, second = mona.connect(path), mona.connect(path)
    _, samis = press_play(sami)
    assert shown(first, "#offer")["data-offer"] == shown(second, "#offer")["data-offer"]
    with ThreadPoolExecutor() as threads:
        tables = set(threads.map(accept, (mona, mona, sami), (first, second, samis)))
    assert len(tables) == 1
