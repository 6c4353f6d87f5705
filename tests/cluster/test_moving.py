"""`basra move_to_postgres`, as a role that only owns its database."""

import gzip
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.clients import PASSWORD, Player, play_out
from tests.cluster.conftest import require
from tests.cluster.daemons import Postgres
from tests.server import Server, wait_until
from tests.site.store_database import FOLDER

pytestmark = pytest.mark.cluster

SECRET = "hush-hush"
EVERY_ROW = """
import json
from django.apps import apps
for model in apps.get_models(include_auto_created=True):
    plain = lambda value: json.dumps(value, sort_keys=True, default=repr)
    print(model._meta.label, *sorted(map(plain, model._base_manager.values_list())), sep="\\n")
"""
ODDITIES = """
from django.contrib.auth.models import Group, Permission
from games.features.operations.models import Announcement
mona = User.objects.get(username="mona")
mona.groups.create(name="tabs\\t, lines\\r\\n, \\\\N and \\\\. 🂡").permissions.set(Permission.objects.all()[:3])
User.objects.filter(pk=mona.pk).update(last_table={"b": [1e-7, 0.1, 2**70, None], "a": "\\\\u0000 🂡"})
Announcement.objects.create(pk=900, arabic="تنويه", english="Gone").delete()
"""
NEXT_ID = """
from games.features.operations.models import Announcement
print(Announcement.objects.create(arabic="تنويه", english="New").pk)
"""


@pytest.fixture(scope="module")
def cluster():
    require("postgres")
    with Postgres("-c", "fsync=off", "-c", "timezone=Africa/Cairo") as running:
        run(running.url, f"CREATE ROLE club LOGIN PASSWORD '{SECRET}'")
        yield running


@pytest.fixture(scope="module")
def migrated(tmp_path_factory):
    site = Server(tmp_path_factory.mktemp("migrated"), DATABASE_URL="")
    file_of(site).write_bytes(gzip.decompress((FOLDER / "every-feature.sqlite3.gz").read_bytes()))
    site.command("migrate", "--no-copy")
    site.run(ODDITIES)
    return file_of(site).read_bytes()


@pytest.fixture
def site(servers, migrated):
    made = servers(DATABASE_URL="")
    file_of(made).write_bytes(migrated)
    return made


@pytest.fixture
def url(cluster):
    run(cluster.url, "CREATE DATABASE club OWNER club")
    yield f"postgres://club:{SECRET}@127.0.0.1:{cluster.port}/club"
    run(cluster.url, "DROP DATABASE club WITH (FORCE)")


def file_of(site):
    return site.data_dir / "basra.sqlite3"


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as database:
        done = database.execute(statement)
        return done.fetchall() if done.description else None


def edit(site, script):
    with closing(sqlite3.connect(file_of(site))) as database:
        database.executescript(script)


def is_empty(url):
    return not run(url, "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace")


def refusal(site, *arguments):
    done = site.command("move_to_postgres", *arguments, check=False)
    # A slow machine shows progress too.
    *shown, last = done.stderr.splitlines()
    assert done.returncode and all(" 0:0" in line for line in shown) and SECRET not in done.stdout + done.stderr
    return last


def test_a_site_moves_whole_and_its_players_finish_their_match(site, url, servers):
    site.start()
    players = [Player(site), Player(site)]
    for player, name in zip(players, ("mona", "سامي"), strict=True):
        assert player.post("/accounts/login/", login=name, password=PASSWORD).is_redirect
    assert "the site is running" in refusal(site, url)
    # So the latest rows are only in the write-ahead log.
    site.kill()
    before = file_of(site).read_bytes()

    told = site.command("move_to_postgres", url).stdout
    assert "all agree" in told and f"DATABASE_URL={url.replace(SECRET, 'PASSWORD')} " in told and "FFFD" not in told
    assert file_of(site).read_bytes() == before
    moved = servers(DATABASE_URL=url)
    assert moved.run(EVERY_ROW) == site.run(EVERY_ROW)
    assert "is not empty" in refusal(site, url) and not is_empty(url)

    live, next_id = moved.run(
        f"print(Match.objects.get(status='playing', pace=120).get_absolute_url()){NEXT_ID}"
    ).split()
    assert next_id == "901"
    for player in players:
        player.server = moved
    moved.start()
    sockets = [player.connect(live) for player in players]
    assert [socket.until(lambda table: True).ply for socket in sockets] == [10, 10]
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert "all agree" in moved.command("audit").stdout


def test_what_postgres_cannot_hold_is_named_and_a_failure_leaves_it_empty(site, url):
    edit(site, "INSERT INTO social_block VALUES (99, 1, 777)")
    assert "=(777) is not present" in refusal(site, url) and is_empty(url)
    edit(
        site,
        """DELETE FROM social_block WHERE id = 99; CREATE TABLE notes (line);
        UPDATE auth_group SET name = 'a' || char(0) || CAST(x'ff' AS TEXT) || printf('%.200c', 'b');
        UPDATE accounts_user SET last_table = '{"k\\u0000": ["\\ud800"]}' WHERE id = 1;
        UPDATE games_career SET wins = wins + 1 WHERE user_id = 1""",
    )
    assert "auth_group.name where id is 1 has 203 characters" in refusal(site, url)
    assert "the audit failed (1 disagreement" in refusal(site, url, "--cut") and is_empty(url)
    told = site.command("move_to_postgres", url, "--cut", "--no-audit").stdout
    assert told.count("U+FFFD") == 2 and "auth_group.name: the end is cut" in told and "notes is no table" in told
    assert run(url, "SELECT name FROM auth_group") == [("a\ufffd\ufffd" + "b" * 147,)]
    assert run(url, "SELECT last_table FROM accounts_user WHERE id = 1") == [({"k\ufffd": ["\ufffd"]},)]


def test_no_server_starts_during_a_move_and_ctrl_c_leaves_nothing(site, url, cluster):
    command = [sys.executable, "manage.py", "move_to_postgres", url]
    is_at_work = "SELECT 1 FROM pg_stat_activity WHERE usename = 'club' AND backend_xid IS NOT NULL"
    with subprocess.Popen(command, cwd=site.code, env=site.environment, stderr=subprocess.PIPE, text=True) as move:
        try:
            wait_until(lambda: run(cluster.url, is_at_work), 90)
            move.send_signal(signal.SIGSTOP)
            assert "is being moved" in site.command("serve", "--port", "0", check=False).stderr
        finally:
            move.send_signal(signal.SIGINT)
            move.send_signal(signal.SIGCONT)
        assert "Traceback" not in move.stderr.read() and move.wait() == 130
    assert is_empty(url)


def test_a_bad_url_or_site_is_refused_without_the_password(site, url, cluster, servers):
    run(cluster.url, "CREATE DATABASE latin OWNER club ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    for bad, cause in {
        url.replace("postgres:", "mysql:"): "looks like postgres://",
        url.replace(SECRET, f"a/{SECRET}"): "percent-encode",
        url.removesuffix("club"): "names no database",
        url + "s": '"clubs" does not exist',
        url.removesuffix("club") + "latin": "is in LATIN1",
        url.removesuffix("club") + "postgres": "owns the database",
    }.items():
        assert cause in refusal(site, bad)
    assert "%20" in refusal(site, *url.replace(SECRET, f"a {SECRET}").split())
    assert "holds no site" in refusal(servers("other", DATABASE_URL=""), url)
    edit(site, "DELETE FROM django_migrations WHERE id = (SELECT max(id) FROM django_migrations)")
    assert "run basra migrate" in refusal(site, url)
