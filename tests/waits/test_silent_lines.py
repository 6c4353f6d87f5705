"""A line that drops without closing its socket."""

import pytest

from tests.clients import Player, start_match, unique
from tests.slow_line import SlowLine

pytestmark = pytest.mark.slow


def test_a_silent_line_is_found_before_its_turn_runs_out_and_a_silent_player_still_times_out(server):
    mona, sami = Player(server, unique("mona")), Player(server, unique("sami"))
    path, (own, direct) = start_match(mona, sami, private="on", pace=12)
    with SlowLine(server.port) as line, own:
        sami.connect(path, line).until(lambda table: table.status)
        direct.close()
        line.stall()
        own.play()
        assert own.until(lambda table: "data-waits" in table.data or table.ply > 1).ply == 1
        with sami.connect(path) as back:
            assert "Auto-played" in back.until(lambda table: table.ply == 2).html
