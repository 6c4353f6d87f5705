"""`basra restore` on SQLite. tests/cluster/test_restore.py has PostgreSQL."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.backups import stories
from tests.clients import Player, play_out, start_match
from tests.site.store_database import FOLDER

pytestmark = pytest.mark.slow


def test_a_site_is_restored_on_another_machine_and_its_players_play_on_signed_in(servers):
    site = servers(DATABASE_URL="").start()
    players = Player(site, "mona"), Player(site, "sami")
    path, sockets = start_match(*players, rated="on", pace=120)
    hand = sockets[0].play().cards("hand")
    backup = Path(site.command("backup", "--label", "before-upgrade").stdout.splitlines()[-1])
    assert backup.name.startswith("before-upgrade-") and list(backup.parent.iterdir()) == [backup]
    (line,) = site.command("restore", backup, check=False).stderr.splitlines()
    assert "the site is running" in line
    play_out(sockets)
    site.stop()

    other = servers("other", port=site.port, DATABASE_URL="")
    assert other.command("restore", backup).stdout.endswith("with 1 match.\n")
    assert (other.data_dir / "secret-key").stat().st_mode & 0o077 == 0
    stories.play_on(other.start(), players, path, hand)


def test_a_restore_undoes_nothing_that_shut_someone_out(servers):
    stories.undo_nothing_that_shut_someone_out(servers(DATABASE_URL=""))


def test_a_restore_undoes_no_sanction_void_or_block(servers):
    stories.undo_no_sanction_void_or_block(servers(DATABASE_URL=""))


def test_a_deletion_outlasts_the_loss_of_the_database(servers):
    site = servers(DATABASE_URL="")
    site.command("migrate")
    site.run("person('mona'), person('sami')")
    backup, live = stories.back_up(site), site.data_dir / "basra.sqlite3"
    site.run("from accounts.deletion import delete_account; delete_account(User.objects.get(username='sami'))")
    live.write_bytes(b"ruined" * 1000)
    site.command("restore", backup)
    assert ask(live, "SELECT username FROM accounts_user ORDER BY id") == [("mona",), ("deleted.2",)]


def test_a_database_that_knows_less_than_the_backup_takes_nothing_from_it(servers):
    site, trial = servers(DATABASE_URL=""), servers("trial", DATABASE_URL="")
    site.command("migrate")
    site.run("person('mona')")
    trial.command("restore", stories.back_up(site))
    site.run("from django.test import Client; Client().force_login(User.objects.get()); User.objects.update(email='m')")
    backup, live = stories.back_up(site), site.data_dir / "basra.sqlite3"
    trial.command("restore", backup)
    # A start makes a new site in the place of a lost database.
    live.unlink()
    site.command("migrate")
    site.run("from accounts.deletion import delete_account; delete_account(person('sami'))")
    site.command("restore", backup)
    for restored in (live, trial.data_dir / live.name):
        assert ask(restored, "SELECT username, email FROM accounts_user, django_session") == [("mona", "m")]


def test_a_backup_of_an_older_release_loses_deleted_accounts_when_it_is_migrated(servers, tmp_path):
    site, released = servers(DATABASE_URL=""), tmp_path / "released"
    released.write_bytes(gzip.decompress((FOLDER / "1.0.sqlite3.gz").read_bytes()))
    live = shutil.copy(released, site.data_dir / "basra.sqlite3")
    ask(live, "UPDATE accounts_user SET deleted_at = '2026-01-01', is_active = 0 WHERE username = 'mona'")
    ((mona, last),) = ask(
        live, "SELECT id, (SELECT max(id) FROM accounts_user) FROM accounts_user WHERE username = 'mona'"
    )
    site.command("restore", released)
    site.command("migrate", "--no-copy")
    assert ask(live, f"SELECT username FROM accounts_user WHERE id = {mona}") == [(f"deleted.{mona}",)]
    assert int(site.run("print(person('newcomer').pk)")) > last + 1000


def test_a_ban_waits_through_restores_of_an_older_backup_until_that_is_migrated(servers):
    site = servers(DATABASE_URL="")
    live = site.data_dir / "basra.sqlite3"
    live.write_bytes(gzip.decompress((FOLDER / "1.0.sqlite3.gz").read_bytes()))
    site.command("migrate")
    (backup,) = site.data_dir.rglob("before-migration-*")
    # With nothing to keep, it comes back with just its own tables.
    site.command("restore", backup)
    tables = "SELECT name FROM sqlite_master ORDER BY name"
    assert ask(live, tables) == ask(shutil.copy(backup, site.data_dir / "copy"), tables)
    site.command("migrate", "--no-copy")
    site.run(stories.MODERATING + "impose(None, User.objects.get(username='mona').pk, Kind.BAN, 'spam', None, now)")
    lost = site.run(
        stories.MODERATING + "print(impose(None, person('lost').pk, Kind.BAN, 'rude', None, now).player_id)"
    )
    for _ in range(2):
        site.command("restore", backup)
    # As if the older version had run meanwhile, and given the id to a newcomer.
    columns = [name for _, name, *_ in ask(live, "PRAGMA table_info(accounts_user)")]
    own = {"id": lost, "username": "'newcomer'", "name_key": "'newcomer'", "email": "''"}
    values = ", ".join(own.get(name, name) for name in columns)
    ask(live, f"INSERT INTO accounts_user SELECT {values} FROM accounts_user WHERE username = 'mona'")
    site.command("migrate", "--no-copy")
    assert ask(live, "SELECT username, reason FROM accounts_user, moderation_sanction WHERE NOT is_active") == [
        ("mona", "spam")
    ]


def ask(path, query):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query).fetchall()


def test_what_is_replaced_is_kept_whole_or_damaged_and_its_log_is_not_applied(servers, tmp_path):
    site = servers(DATABASE_URL="")
    live, log, released = site.data_dir / "basra.sqlite3", site.data_dir / "basra.sqlite3-wal", tmp_path / "released"
    released.write_bytes(gzip.decompress((FOLDER / "1.0.sqlite3.gz").read_bytes()))
    everyone = "SELECT username FROM accounts_user ORDER BY id"
    names = ask(released, everyone)

    # As a kill leaves it: the latest change is only in the log.
    shutil.copy(released, live)
    with closing(sqlite3.connect(live, isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("UPDATE accounts_user SET username = 'later' WHERE username = 'mona'")
        assert "another program has" in site.command("restore", released, check=False).stderr
        assert not list(site.data_dir.glob("replaced-*"))
        killed = {live: live.read_bytes(), log: log.read_bytes()}
    for path, content in killed.items():
        path.write_bytes(content)
    key = (site.data_dir / "secret-key").read_text()
    said = site.command("restore", released).stdout
    (kept,) = (site.data_dir / "backups").iterdir()
    assert str(kept) in said and "holds no secret key" in said
    assert ("later",) in ask(kept, everyone) and ask(live, everyone) == names
    assert (site.data_dir / "secret-key").read_text() == key

    live.write_bytes(b"ruined" * 1000)
    log.write_bytes(killed[log])
    said = site.command("restore", released).stdout
    (folder,) = site.data_dir.glob("replaced-*")
    assert str(folder) in said and ask(live, everyone) == names
    assert [(folder / path.name).read_bytes() for path in (live, log)] == [b"ruined" * 1000, killed[log]]

    site.environment["BASRA_SECRET_KEY"] = "another key " * 4
    assert "BASRA_SECRET_KEY overrides" in site.command("restore", kept).stdout
    assert ("later",) in ask(live, everyone)
