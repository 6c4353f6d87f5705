"""`basra restore` on PostgreSQL, as a role that only owns its database."""

import psycopg
import pytest
from redis import Redis

from tests.backups import stories
from tests.clients import Player, play_out, start_match

pytestmark = pytest.mark.cluster


def run(url, *statements):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def refusal(site, backup):
    done = site.command("restore", backup, check=False)
    *progress, line = done.stderr.splitlines()
    assert done.returncode and all(one.startswith(("Checking", "Copying", "Restoring")) for one in progress)
    return line


def test_a_restore_is_whole_or_changes_nothing_and_players_play_on(node, postgres, redis, tmp_path):
    run(postgres.url, "CREATE ROLE club LOGIN", *(f"CREATE DATABASE {name} OWNER club" for name in ("one", "two")))
    one, two = (f"postgres://club@127.0.0.1:{postgres.port}/{name}" for name in ("one", "two"))
    site = node(DATABASE_URL=one).start()
    players = Player(site, "mona"), Player(site, "sami")
    path, sockets = start_match(*players, rated="on", pace=120)
    hand = sockets[0].play().cards("hand")
    backup, cut = tmp_path / "copy.dump", tmp_path / "cut.dump"
    site.command("backup", backup)
    assert "the site is running" in refusal(site, backup)
    play_out(sockets)
    site.stop()
    status = "SELECT status FROM games_match"

    cut.write_bytes(backup.read_bytes()[:-1000])
    assert "damaged or cut short" in refusal(site, cut)
    # The last thing that a restore makes is a foreign key, long after it has dropped the old tables.
    run(
        one.replace("club@", "basra@"),
        "CREATE FUNCTION fail() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN"
        " IF current_query() LIKE '%ADD CONSTRAINT%FOREIGN KEY%' THEN RAISE 'no room'; END IF; END $$",
        "CREATE EVENT TRIGGER fail ON ddl_command_start EXECUTE FUNCTION fail()",
    )
    assert "no room" in refusal(site, backup)
    assert run(one, status) == [("finished",)]
    run(one.replace("club@", "basra@"), "DROP FUNCTION fail CASCADE")

    run(one, "CREATE TABLE games_of_a_later_version (match_id bigint REFERENCES games_match)")
    with Redis.from_url(redis.url) as client:
        client.set("another site's", 1)
        site.run("from django.core.cache import cache; cache.set('solution', 1, None)")
        assert client.keys("*solution")
        assert "before-restore-" in site.command("restore", backup).stdout
        assert client.keys() == [b"another site's"]
    assert run(one, status) == [("playing",)]
    assert run(one, "SELECT to_regclass('games_of_a_later_version')") == [(None,)]

    # With nowhere to put a dump, the old tables are moved aside.
    said = node(DATABASE_URL=one, BASRA_BACKUP_DIR="/dev/null/backups").command("restore", backup).stdout
    assert run(one, f"SELECT count(*) FROM {said.split()[-1]}.games_match") == [(1,)]

    other = node("other", port=site.port, DATABASE_URL=two)
    run(two, "CREATE TABLE invoices (id int)")
    assert "something other than Basra" in refusal(other, backup)
    run(two, "DROP TABLE invoices")
    assert other.command("restore", backup).stdout.endswith("with 1 match.\n")
    stories.play_on(other.start(), players, path, hand)


def test_a_restore_undoes_no_sanction_void_or_block(node):
    stories.undo_no_sanction_void_or_block(node())


def test_a_restore_undoes_nothing_that_shut_someone_out(node):
    stories.undo_nothing_that_shut_someone_out(node())
