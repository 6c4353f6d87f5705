"""Taps past a round's score, and phrases that a partner waits for, across processes."""

import pytest

from tests.clients import Player, start_match
from tests.cluster.tables import move, start_together

pytestmark = pytest.mark.cluster

PLAY_A_ROUND = """
play_on(load(Match.objects.get().id), 48)
"""


def test_a_bot_plays_once_the_last_reader_has_tapped_on_another_process(node):
    one, two = start_together(node(BASRA_TEMPO="10"), node(BASRA_TEMPO="10"))
    mona, sami = Player(one, "mona"), Player(two, "sami")
    path = mona.make_table(players=3, target=151, pace=0)
    sami.post(path + "join/")
    mona.post(path + "bots/", level="easy")
    reader, leader = sockets = mona.connect(path), sami.connect(path)
    for socket in sockets:
        socket.send(seed="1" * 32)
    reader.until(lambda table: table.status == "playing")
    one.run(PLAY_A_ROUND)
    leader.until(lambda table: table.ply == 48)
    leader.play()
    reader.send(read=1)
    leader.until(lambda table: table.ply == 50)
    # Without the tap, the bot would have waited for 92 seconds.
    gap = "made = Match.objects.get().moves.order_by('ply'); print((made[49].made_at - made[47].made_at).seconds)"
    assert int(one.run(gap)) < 90


def test_a_partner_on_another_process_waits_for_a_phrase(node):
    two = start_together(node(), node())
    players = [Player(two[seat // 2], name) for seat, name in enumerate(("mona", "sami", "hala", "adel"))]
    _, sockets = start_match(*players, teams="on", pace=0)
    sockets[0].send(say="tea")
    sockets[3].expect(lambda frame: "bubble" in frame.html)
    for _ in range(13):
        assert not any("bubble" in frame.html for frame in sockets[2].frames)
        move(sockets)
    sockets[2].expect(lambda frame: "bubble" in frame.html)
