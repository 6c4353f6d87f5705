"""Kills, full disks, backups and upgrades."""

import shutil
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from django.db import connection

from tests.backups import stories
from tests.clients import PASSWORD, Player, play_out, start_match
from tests.server import wait_until

slow = pytest.mark.slow


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL waits for the disk by default")
def test_sqlite_waits_for_the_disk_before_it_acknowledges_a_commit(db):
    with connection.cursor() as cursor:
        modes = [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]
    assert modes == ["wal", 2]


@slow
def test_killed_and_started_after_the_deadline_it_has_the_same_hands_a_fresh_clock_and_bots_go_on(servers):
    # Slow enough that the bot is still to move when the server dies.
    site = servers(BASRA_TEMPO="2").start()
    mona, sami = Player(site, "mona"), Player(site, "sami")
    against_bot, (own,) = start_match(mona, opponents="hard", pace=0)
    duel, sockets = start_match(mona, sami, pace=5, rated="on")
    sockets[0].play()
    hands = [socket.until(lambda table: table.ply == 1).cards("hand") for socket in sockets]
    own.play()
    site.kill()
    time.sleep(10)

    site.start()
    sockets = [player.connect(duel) for player in (mona, sami)]
    assert [socket.until(lambda table: table.ply == 1).cards("hand") for socket in sockets] == hands
    play_out(sockets)
    mona.connect(against_bot).until(lambda table: table.ply == 2)
    assert site.run("print(Match.objects.filter(moves__author='timeout').count())") == "0"
    site.command("audit")


@slow
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux, to limit another process's files")
def test_a_full_disk_refuses_the_move_with_a_message_and_damages_nothing(servers):
    site = servers(DATABASE_URL="").start()
    mona, sami, visitor = Player(site, "mona"), Player(site, "sami"), Player(site)
    path, sockets = start_match(mona, sami, pace=5, rated="on")
    process = psutil.Process(site.process.pid)
    room = process.rlimit(psutil.RLIMIT_FSIZE)

    process.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
    sockets[0].send(move=sockets[0].table.moves[0], ply=0)
    assert sockets[0].expect(lambda frame: "could not save" in frame.notice).ply == 0
    assert mona.get(path).status_code == 200
    assert mona.post(path + "resign/").status_code == 503
    sign_up = visitor.post("/accounts/signup/", username="hala", password1=PASSWORD, password2=PASSWORD)
    assert sign_up.status_code == 503 and "cannot read or save" in sign_up.text
    wait_until(lambda: mona.get("/healthz").status_code == 503)

    process.rlimit(psutil.RLIMIT_FSIZE, room)
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert site.run("print(Match.objects.filter(moves__author='timeout').count())") == "0"
    site.command("audit")
    site.command("backup")


@slow
def test_a_backup_of_a_running_site_is_restored_and_played_on(servers, tmp_path):
    site, restored = servers(DATABASE_URL="").start(), servers("restored", DATABASE_URL="")
    mona, sami = Player(site, "mona"), Player(site, "sami")
    path, sockets = start_match(mona, sami, rated="on", pace=120)
    hand = sockets[0].play().cards("hand")
    backup = tmp_path / "copy.sqlite3"
    site.command("backup", backup)
    assert backup.stat().st_mode & 0o077 == 0
    for target, cause in ((backup, "exists already"), ("/dev/null/copy", "cannot be written")):
        (line,) = site.command("backup", target, check=False).stderr.splitlines()
        assert cause in line
    assert "holds no site" in restored.command("backup", check=False).stderr
    play_out(sockets)

    shutil.copy(backup, restored.data_dir / "basra.sqlite3")
    restored.start()
    players = [Player(restored), Player(restored)]
    for player, name in zip(players, ("mona", "sami"), strict=True):
        player.post("/accounts/login/", login=name, password=PASSWORD)
    stories.play_on(restored, players, path, hand)


@slow
def test_a_database_is_copied_aside_when_a_migration_will_change_it_and_only_then(servers):
    site = servers(DATABASE_URL="")
    copies = site.data_dir / "backups"
    site.command("migrate", "games", "0001")
    assert not copies.exists()
    site.start().stop()
    site.start()
    (copy,) = copies.iterdir()
    assert str(copy) in site.log
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT name FROM django_migrations WHERE app = 'games'").fetchall() == [("0001_initial",)]
