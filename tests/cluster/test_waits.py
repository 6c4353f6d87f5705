"""A family's table waits across processes, and through the loss of all of them."""

import pytest

from tests.cluster.tables import authors, duel_across, join_at, move, start_together

pytestmark = pytest.mark.cluster


def waits(table):
    return "data-waits" in table.data


def test_a_wait_and_a_pause_reach_another_process_and_outlive_a_crash(node):
    one, two = start_together(node(), node())
    mona, ahmad, path, (own, other) = duel_across(one, two, private="on", pace=120)
    own.close()
    assert not other.until(waits).data["data-clock"]
    own = mona.connect(path, two)
    assert other.until(lambda table: not waits(table)).data["data-clock"]

    join_at(one, ahmad).post(path + "pause/")
    assert not own.until(lambda table: 'data-wait="pause"' in table.html).moves
    for server in (one, two):
        server.kill()
    start_together(one, two)
    sockets = [mona.connect(path), ahmad.connect(path)]
    assert all('data-wait="pause"' in socket.until(waits).html for socket in sockets)
    ahmad.post(path + "resume/")
    for socket in sockets:
        socket.until(lambda table: not waits(table))
    move(sockets)
    assert authors(one) == ["person"] and "all agree" in two.command("audit").stdout
