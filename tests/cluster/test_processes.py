"""Several processes serve one site."""

import json
import subprocess
import sys
from urllib.parse import unquote

import psycopg
import pytest
from redis import Redis

from basra_site.web import limits
from tests.clients import PASSWORD, Player, play_out, start_match
from tests.cluster import daemons
from tests.cluster.daemons import program
from tests.cluster.tables import duel_across, join_at, move, start_together
from tests.live.test_analyst import worker_processes
from tests.review.long_records import long_record
from tests.server import postgres_database, wait_until

pytestmark = pytest.mark.cluster


def test_two_processes_start_together_on_an_empty_database_and_share_a_rated_match(node):
    key = "one-key-" * 8
    one, two = start_together(node("one", BASRA_SECRET_KEY=key), node("two", BASRA_SECRET_KEY=key))
    mona, ahmad, path, sockets = duel_across(one, two, rated="on")
    first_frames = len(sockets[1].frames)
    assert {table.status for table in play_out(sockets)} == {"finished"}
    # Polling the database would have skipped some, so these came over Redis.
    assert [frame.ply for frame in sockets[1].frames[first_frames:] if frame.status] == list(range(1, 49))
    assert "data-rating" in ahmad.get(f"/u/{mona.name}/").text
    assert "1 match and 2 ratings: all agree" in two.command("audit").stdout

    seekers = [mona, ahmad]
    found = {}

    def both_are_paired():
        for seeker in seekers:
            if seeker not in found and (answer := seeker.post("/play/quick/", preset="classic")).is_redirect:
                found[seeker] = answer.headers["Location"]
        return len(found) == 2

    wait_until(both_are_paired)
    assert found[mona] == found[ahmad] != path


def test_limits_and_signing_out_reach_across_processes(node):
    one, two = start_together(node(BASRA_RATE_LIMITS="on"), node(BASRA_RATE_LIMITS="on"))
    mona, _, path, (own, _) = duel_across(one, two)
    elsewhere = join_at(two, mona)

    tabs = [(mona, elsewhere)[n % 2].connect(path) for n in range(limits.SOCKETS_PER_USER - 1)]
    for tab in tabs:
        assert tab.next().status
    assert "too many pages" in elsewhere.connect(path).next().notice

    guessers = [Player(one), Player(two)]
    for attempt in range(10):
        guessers[attempt % 2].post("/accounts/login/", login="أحمد", password="wrong")
    assert "Too many" in guessers[0].post("/accounts/login/", login="أحمد", password=PASSWORD).text

    elsewhere.post("/accounts/logout/")
    assert own.close_code() == 4401


def test_limits_and_moves_go_through_a_redis_with_an_odd_password(node):
    as_written = "a,b;c:d@e=f&g+h!$'(*)%2F%3F%23%25%5B%20%D8%B3"
    with daemons.Redis(unquote(as_written)) as redis:
        settings = {"REDIS_URL": redis.url.replace("//", f"//:{as_written}@"), "BASRA_RATE_LIMITS": "on"}
        one, two = start_together(node(**settings), node(**settings))
        move(duel_across(one, two)[3])
        with Redis("127.0.0.1", redis.port, password=redis.password) as client:
            assert client.keys("*rate:sign-ups*")
            assert [count for _, count in client.pubsub_numsub(*client.pubsub_channels("*:table:*"))] == [2]
        assert "Redis does not answer" not in one.log + two.log


# Records each write of grades, and each lease on the next moves. Nothing else moves `due_at` into the future.
ANALYSIS_LOG = """
    CREATE TABLE steps (kind text, start int);
    CREATE FUNCTION log_step() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO steps VALUES (CASE WHEN NEW.graded = OLD.graded THEN 'claim' ELSE 'save' END, OLD.graded);
        RETURN NEW;
    END $$;
    CREATE TRIGGER log_step AFTER UPDATE ON games_analysis FOR EACH ROW
        WHEN (NEW.graded <> OLD.graded OR NEW.due_at > clock_timestamp()) EXECUTE FUNCTION log_step()
"""


def test_an_ended_match_is_analysed_once_and_a_review_on_either_process_is_told(node, postgres):
    one, two = start_together(node(BASRA_AUTO_ANALYSIS="on"), node(BASRA_AUTO_ANALYSIS="on"))
    with psycopg.connect(postgres.url) as connection:
        connection.execute(ANALYSIS_LOG)
    mona, ahmad, path, sockets = duel_across(one, two)
    play_out(sockets)
    wait_until(lambda: postgres.ask("SELECT graded, moves, due_at FROM games_analysis") == [(48, 48, None)], 120)
    assert sorted(postgres.ask("SELECT kind, start FROM steps")) == [("claim", 0), ("save", 0)]
    panel, htmx = path + "review/analysis/", {"HX-Request": "true"}
    assert ahmad.post(panel).is_redirect
    assert join_at(one, ahmad).get(panel, headers=htmx).text == ahmad.get(panel, headers=htmx).text

    # The workers are frozen until both pages wait.
    frozen = [worker for site in (one, two) for worker in worker_processes(site.wait_for_bots())]
    address = mona.post("/records/", text=long_record(2)).headers["Location"]
    try:
        for worker in frozen:
            worker.suspend()
        mona.post(address + "analysis/")
        pages = [player.connect("/analysis" + address) for player in (mona, ahmad)]
        assert [json.loads(page.next().html) for page in pages] == [{"done": 0, "running": True}] * 2
    finally:
        for worker in frozen:
            worker.resume()
    for page, player in zip(pages, (mona, ahmad), strict=True):
        assert page.close_code() == 1000 and "data-analysed" in player.get(address).text
        assert {"done": 48, "running": True} in [json.loads(frame.html) for frame in page.frames]


def test_a_socket_that_is_idle_for_a_minute_still_works(node):
    one, two = start_together(node(), node())
    _, _, _, sockets = duel_across(one, two, pace=0)
    for _ in range(7):
        sockets[0].expect(lambda frame: "data-heartbeat" in frame.html)
    move(sockets)
    assert "Redis does not answer" not in one.log + two.log


def test_bots_and_clocks_go_on_when_the_process_that_ran_them_dies(node):
    one, two = start_together(node(), node())
    mona = Player(one, "mona")
    path, (own,) = start_match(mona, opponents="hard", pace=5)
    own.play()
    one.kill()
    watcher = Player(two).connect(path)
    watcher.until(lambda table: table.ply >= 4)
    assert two.run("print(*Match.objects.get().moves.order_by('ply').values_list('author', flat=True)[:4])") == (
        "person bot timeout bot"
    )


def refusal(server):
    server.launch(sys.executable, "manage.py", "serve", "--port", "0")
    assert server.process.wait(90) == 1
    (line,) = server.log.splitlines()
    return line


def test_a_second_process_is_refused_without_redis_or_with_another_key(node, postgres):
    alone = node("one", REDIS_URL="").start()
    assert "set REDIS_URL" in refusal(node("two", REDIS_URL=""))
    assert "set REDIS_URL" in refusal(node("one"))
    alone.kill()
    alone.start().stop()

    shared = node("one").start()
    assert "BASRA_SECRET_KEY" in refusal(node("two"))
    postgres.stop()
    postgres.start()
    wait_until(lambda: "answers again" in shared.log)
    wait_until(lambda: postgres.ask("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))
    assert "set REDIS_URL" in refusal(node("one", REDIS_URL=""))


def test_start_up_names_the_service_that_is_down_and_not_its_password(node, postgres, redis):
    postgres.stop()
    line = refusal(node(DATABASE_URL=postgres.url.replace("basra@", "basra:hunter2@")))
    assert "PostgreSQL cannot be used" in line and "DATABASE_URL" in line and "hunter2" not in line
    redis.stop()
    line = refusal(node(REDIS_URL=redis.url.replace("//", "//:hunter2@")))
    assert "Redis cannot be used" in line and "REDIS_URL" in line and "hunter2" not in line


def test_postgresql_is_dumped_before_a_migration_and_a_backup_can_be_restored(node, postgres, tmp_path):
    site = node()
    site.command("migrate", "games", "0001")
    site.start()
    assert len(list(site.data_dir.glob("backups/before-migration-*.dump"))) == 1
    site.run("finished(person('mona'), person('sami'), rated=True)")
    site.command("backup", tmp_path / "copy.dump")
    elsewhere = postgres_database(postgres.url, tmp_path)
    subprocess.run([program("pg_restore"), "--dbname", elsewhere, tmp_path / "copy.dump"], check=True)
    assert "1 match and 2 ratings: all agree" in node(DATABASE_URL=elsewhere).command("audit").stdout


def test_a_process_subscribes_only_to_the_tables_at_which_it_has_sockets(node, redis):
    one, two = start_together(node(), node())
    path, sockets = start_match(Player(one, "mona"), Player(one, "sami"), pace=0)

    def listeners():
        with Redis.from_url(redis.url) as client:
            return [count for _, count in client.pubsub_numsub(*client.pubsub_channels("*:table:*") or ["none"])]

    assert listeners() == [1]
    with Player(two).connect(path) as spectator:
        spectator.until(lambda table: table.ply == 0)
        assert listeners() == [2]
        move(sockets)
        spectator.until(lambda table: table.ply == 1)
    wait_until(lambda: listeners() == [1])
