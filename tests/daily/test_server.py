"""The daily deal's bot, on a real server."""

import pytest

from tests.clients import Player
from tests.server import wait_until

pytestmark = pytest.mark.slow


def play_board(player, midway=lambda: None):
    path = player.post("/daily/").headers["Location"]
    with player.connect(path) as table:
        while (frame := table.play()).status == "playing":
            if frame.ply in (9, 10, 21, 22):
                midway()
    return path, player.get(path + "record.json").json()["rounds"]


def test_the_same_play_gets_the_same_replies_though_workers_die(servers):
    site = servers().start()
    mona, sami, hala = (Player(site, name) for name in ("mona", "sami", "hala"))
    path, first = play_board(mona)
    with hala.connect(path) as outsider:
        assert outsider.close_code() == 4403 and outsider.table is None

    def kill_workers():
        for worker in site.children():
            worker.kill()

    board = mona.get(path + "board/").url.removeprefix(site.url)
    wait_until(lambda: mona.get(board).text.count("data-level") == 4, 90)
    assert play_board(sami, kill_workers)[1] == first
    assert "greedily" not in site.log and "all agree" in site.command("audit").stdout
