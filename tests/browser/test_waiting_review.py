"""A review that is opened before its analysis is done fills itself in."""

import re

import pytest
from playwright.sync_api import expect

from tests.clients import Player, start_match, unique
from tests.live.test_analyst import worker_processes

pytestmark = [pytest.mark.browser, pytest.mark.screens]
expect.set_options(timeout=30_000)


@pytest.fixture
def frozen_workers(server):
    frozen = worker_processes(server.wait_for_bots())
    for worker in frozen:
        worker.suspend()

    def thaw():
        for worker in frozen:
            worker.resume()

    yield thaw
    thaw()


def resigned_review(server, mona):
    path, sockets = start_match(mona.player, sami := Player(server, unique("sami")))
    next(socket for socket in sockets if socket.table.your_turn).play()
    sami.post(path + "resign/")
    return path + "review/?ply=1"


def is_a_poll(request):
    """The viewer's own star and level are fetched apart, once each."""
    return request.resource_type == "xhr" and not request.url.endswith(("/star/", "/level/"))


def test_it_asks_for_nothing_while_it_waits_and_outlives_a_lost_socket(visit, server, frozen_workers):
    mona = visit().signed_up("mona")
    page, asked, sockets = mona.page, [], []
    page.on("request", lambda request: is_a_poll(request) and asked.append(request.url))

    def lose_the_first(socket):
        sockets.append(socket)
        return socket.close() if len(sockets) == 1 else socket.connect_to_server()

    page.route_web_socket(re.compile("/ws/analysis/"), lose_the_first)
    with page.expect_websocket(lambda socket: "/ws/analysis/" in socket.url):
        page.goto(resigned_review(server, mona))
    expect(page.locator("#analysis-progress")).to_have_text("Moves graded: 0 of 1.")
    assert not asked and not page.locator("[data-analysed]").count()
    frozen_workers()
    page.wait_for_selector("[data-analysed]", state="attached")
    assert page.locator("#chart").count() and page.locator("#commentary .verdict").count()
    assert len(asked) == 1


@pytest.mark.slow
def test_it_finishes_where_no_socket_gets_through(visit, server):
    mona = visit().signed_up("mona")
    mona.page.route_web_socket(re.compile("/ws/analysis/"), lambda socket: socket.close())
    mona.page.goto(resigned_review(server, mona))
    expect(mona.page.locator("#commentary .verdict")).to_be_visible()
    expect(mona.page.locator("[data-analysed]")).to_be_attached()
