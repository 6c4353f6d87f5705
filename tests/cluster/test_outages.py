"""PostgreSQL, Redis or a process fails in the middle of a match with the shortest clock."""

import signal
import time

import pytest

from tests.clients import Player, play_out
from tests.cluster.tables import authors, duel_across, join_at, move, start_together
from tests.dial import set_back_an_hour, start_with_a_dial
from tests.server import wait_until

pytestmark = pytest.mark.cluster

PACE = 5


def outlast_the_turn():
    """The length of the outage is part of the story."""
    time.sleep(PACE + 1)


@pytest.fixture
def two(node):
    return start_together(node(BASRA_RATE_LIMITS="on"), node(BASRA_RATE_LIMITS="on"))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["restarts", "crashes"])
def test_when_postgresql_comes_back_the_same_sockets_play_on_and_no_turn_was_lost(two, postgres, how):
    mona, ahmad, path, sockets = duel_across(*two, pace=PACE, rated="on")
    move(sockets)
    postgres.stop(how)
    sockets[1].send(move=sockets[1].table.moves[0], ply=1)
    assert sockets[1].expect(lambda frame: "could not save" in frame.notice).ply == 1
    page = mona.get(path)
    assert page.status_code == 503 and "Your matches are safe" in page.text
    assert mona.get("/healthz").status_code == 503
    outlast_the_turn()

    postgres.start()
    move(sockets)
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert [player.get(path).status_code for player in (mona, ahmad) * 5] == [200] * 10
    assert authors(two[0]) == ["person"] * 48
    two[0].command("audit")


@pytest.mark.parametrize("frozen", [False, True], ids=["stopped", "frozen"])
def test_without_redis_play_pages_and_sign_outs_go_on_and_then_it_is_used_again(two, redis, frozen):
    one, other = two
    mona, ahmad, _, sockets = duel_across(one, other, pace=PACE)
    lobby = ahmad.connect("/lobby/")
    lobby.next()
    redis.process.send_signal(signal.SIGSTOP if frozen else signal.SIGKILL)
    for _ in range(10):
        move(sockets)
    play_out(sockets)

    hala = Player(one, "hala")
    far_tab = join_at(other, hala).connect("/lobby/")
    far_tab.next()
    hala.post("/accounts/logout/")
    assert far_tab.close_code() == 4401
    private = mona.make_table(private="on", players=3)
    join_at(one, ahmad).post(private + "join/")

    redis.process.send_signal(signal.SIGCONT) if frozen else redis.start()
    lobby.expect(lambda frame: private in frame.html)
    wait_until(lambda: all(server.log.count("Redis answers again") for server in two))
    # Nothing but Redis carries a phrase.
    sockets[0].send(say="thanks")
    sockets[1].expect(lambda frame: "bubble" in frame.html)
    assert authors(one) == ["person"] * 48


def test_a_player_whose_process_dies_is_not_timed_out_before_the_death_is_noticed(two):
    one, other = two
    _, ahmad, path, sockets = duel_across(one, other, pace=PACE)
    move(sockets)
    other.kill()
    wait_until(lambda: "has gone" in one.log)
    back = join_at(one, ahmad).connect(path)
    assert back.until(lambda table: True).ply == 1
    play_out([sockets[0], back])
    assert authors(one) == ["person"] * 48


def test_a_frozen_process_is_given_up_and_comes_back_with_its_players(two, postgres):
    one, other = two
    *_, sockets = duel_across(one, other, pace=PACE)
    move(sockets)
    other.freeze()
    wait_until(lambda: postgres.ask("SELECT 1 FROM games_seat WHERE away_since IS NOT NULL"))
    other.thaw()
    wait_until(lambda: not postgres.ask("SELECT 1 FROM games_seat WHERE away_since IS NOT NULL"))
    play_out(sockets)
    assert authors(one) == ["person"] * 48


def test_a_process_that_hangs_while_it_holds_a_match_does_not_hold_it_for_long(two):
    *_, sockets = duel_across(*two, pace=0)
    hang = (
        "import time; from basra_site.server import startup; startup.prepare()\n"
        "from games.services.matches.loading import locked\n"
        "with locked(Match.objects.get().id): print('locked', flush=True); time.sleep(100)"
    )
    with two[0].in_background(hang) as holder:
        assert holder.stdout.readline() == "locked\n"
        move(sockets)
        assert holder.poll() is None


def test_clocks_run_across_processes(two):
    *_, sockets = duel_across(*two, pace=PACE)
    for socket in sockets:
        socket.until(lambda table: table.ply == 2)
    assert authors(two[0])[:2] == ["timeout"] * 2


def test_when_the_clock_is_set_back_one_process_moves_the_deadlines_and_the_turn_runs_out_in_seconds(node):
    two = [start_with_a_dial(node()) for _ in range(2)]
    *_, sockets = duel_across(*two, pace=PACE)
    move(sockets)
    set_back_an_hour(*two)
    for socket in sockets:
        socket.until(lambda table: table.ply > 1)
    move(sockets)
    logs = "".join(server.log for server in two)
    assert logs.count("clock was set back") == 1 and "Traceback" not in logs and "has gone" not in logs
