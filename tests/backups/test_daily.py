"""The daily backup, its pruning, and what the admin says of it."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.migrations.recorder import MigrationRecorder
from selectolax.lexbor import LexborHTMLParser

from basra_site.config import environment
from basra_site.server.backups import daily, disk, job, seal, taking
from basra_site.server.backups.contents import this_site
from basra_site.server.backups.errors import BackupError
from basra_site.server.backups.folder import Backup, surplus
from basra_site.server.backups.health import health
from tests.server import wait_until, zone_at_noon

NOW, DAY = datetime(2026, 6, 17, 12, tzinfo=UTC), timedelta(days=1)


def concerns(now):
    """The machine that runs the tests may really be short of space."""
    return {concern.kind for concern in health(now).concerns} - {"disk"}


def planted(folder, label, when, site=None, name=None):
    folder.mkdir(exist_ok=True)
    path = folder / (name or taking.dated_name(label, when))
    path.write_bytes(b"rows")
    seal.add(path, seal.Seal(label, site or this_site(), when.isoformat(), "key"))
    return path


def test_a_year_of_pruning_leaves_seven_days_four_weeks_and_six_months():
    kept = []
    for age in range(365, -1, -1):
        kept.insert(0, Backup(Path(str(age)), "daily", NOW - age * DAY, 0))
        kept = [backup for backup in kept if backup not in surplus(kept)]
    days = " ".join(f"{backup.made_at:%m-%d}" for backup in kept)
    assert days == "06-17 06-16 06-15 06-14 06-13 06-12 06-11 06-07 05-31 04-30 03-31 02-28 01-31"


def test_one_is_taken_for_each_of_the_sites_days(folder, settings):
    settings.SITE_ZONE = ZoneInfo("Asia/Tokyo")
    midnight = NOW + timedelta(hours=3)
    for now, is_due in ((NOW, True), (midnight - timedelta(seconds=1), False), (midnight, True)):
        assert daily.is_due(this_site(), now) == is_due
        daily.run(now, print)
    assert [path.stat().st_mode & 0o077 for path in folder.iterdir()] == [0, 0]
    assert {seal.read(path).secret_key for path in folder.iterdir()} == {settings.SECRET_KEY}


def test_pruning_takes_only_this_sites_own_automatic_backups(folder):
    old = [NOW - 40 * DAY - timedelta(minutes=age) for age in range(5)]
    dailies, upgrades = ([planted(folder, label, when) for when in old] for label in ("daily", "before-upgrade"))
    others = [planted(folder, label, when) for label in ("basra", "before-restore", "before-party") for when in old]
    others += [planted(folder, "daily", when - DAY / 24, site="another") for when in old]
    others += [planted(folder, "daily", old[-1], name="keep-this"), planted(folder, "daily", NOW + 400 * DAY)]
    others += [folder / taking.dated_name("daily", NOW - 41 * DAY), folder / ".another-1.unfinished"]
    for path in others[-2:]:
        path.write_text("someone else's")
    daily.run(NOW, print)
    today = folder / taking.dated_name("daily", NOW)
    assert set(folder.iterdir()) == {today, dailies[0], *upgrades[:3], *others}


def test_an_empty_new_site_with_the_same_key_and_folder_does_not_count_the_old_ones(folder):
    old = taking.take("daily", NOW)
    assert seal.read(old).site == this_site() and not daily.is_due(this_site(), NOW)
    MigrationRecorder.Migration.objects.update(applied=NOW)
    assert daily.is_due(this_site(), NOW) and health(NOW).last is None


def test_a_backup_that_would_fill_the_disk_is_refused_shown_and_taken_later(folder, monkeypatch):
    assert concerns(NOW) == {"none", "not-sent"}
    yesterday = planted(folder, "daily", NOW - DAY)
    with monkeypatch.context() as patch:
        usage = shutil.disk_usage(folder)._replace(total=100 * disk.RESERVE, free=disk.RESERVE - 1)
        patch.setattr(shutil, "disk_usage", lambda _: usage)
        with pytest.raises(BackupError, match="too full"):
            daily.run(NOW, print)
        assert {concern.kind for concern in health(NOW + DAY).concerns} == {"failing", "old", "disk", "not-sent"}
    assert list(folder.iterdir()) == [yesterday]
    daily.run(NOW, print)
    assert concerns(NOW) == {"not-sent"}


def test_the_admin_gives_the_cause_of_a_failure_in_the_operators_language(folder, client, mona):
    def shown():
        return LexborHTMLParser(client.get("/admin/").text).css_first("[data-warning=failing]").text()

    mona.is_staff, mona.is_superuser, mona.language = True, True, "ar"
    mona.save()
    client.force_login(mona)
    folder.write_text("a file in its place")
    with pytest.raises(BackupError) as failed:
        daily.run(NOW, print)
    # The server hears of it too, as a line of text.
    job._note(str(failed.value))
    assert "تتعذّر الكتابة في مجلد" in shown() and str(folder) in shown()
    job._note("its process ended with status -9")
    assert "لم تكتمل عملية النسخ" in shown()


@pytest.mark.parametrize("is_operator", [True, False])
def test_only_an_operator_sees_the_backups_in_the_admin(folder, client, mona, is_operator):
    mona.is_staff, mona.is_superuser = True, is_operator
    mona.save()
    client.force_login(mona)
    backup = planted(folder, "daily", NOW)
    page = LexborHTMLParser(client.get("/admin/").text)
    assert [node.text() for node in page.css("[data-backup=last] code")] == [str(backup)] * is_operator
    assert bool(page.css("[data-warning=old]")) == is_operator


@pytest.mark.slow
def test_a_server_takes_one_by_itself_and_clears_away_what_a_kill_left(servers):
    site = servers(BASRA_DAILY_BACKUPS="on", BASRA_TIME_ZONE=str(zone_at_noon()))
    copies = site.data_dir / "backups"
    copies.mkdir()
    mark = site.run("from django.conf import settings; print(settings.SITE_MARK)")
    (copies / f".{mark}-0123.unfinished").write_text("half a copy")
    site.start()
    wait_until(lambda: "Backed up to" in site.log, 90)
    assert site.command("backup", "--daily").stdout == ""
    (backup,) = copies.iterdir()
    assert backup.name.startswith("daily-") and str(backup) in site.log


@pytest.mark.parametrize("remote", ["/mnt/safe", ":sftp,pass=hunter2:basra", "sftp://me:hunter2@host/basra"])
def test_a_remote_must_have_a_name_and_a_wrong_one_is_not_repeated(monkeypatch, remote):
    monkeypatch.setenv("BASRA_BACKUP_REMOTE", remote)
    with pytest.raises(ImproperlyConfigured, match="like offsite:basra") as refused:
        environment.rclone_remote("BASRA_BACKUP_REMOTE")
    assert remote not in str(refused.value)
