"""What only grows is cleared, and nothing that is still of use."""

import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from basra_site.config import environment
from basra_site.server import other_versions
from games.bots import readiness
from games.features.notices import tidying
from games.features.notices.models import Notice, PushToken, Subscription
from games.models import Match, Status
from games.services.matches import seating, unused_tables
from games.services.matches.leaving import resign
from tests.server import wait_until
from tests.stories import dealt, finished, person, seated


def after(**length):
    return timezone.now() + timedelta(**length)


def age(path, days):
    os.utime(path, (then := after(days=-days).timestamp(), then))


def closed_table(host):
    table = seating.stand_up(seated(host).id, host.pk)
    assert table.info.status == Status.ABORTED
    return table.id


def test_only_tables_that_were_never_dealt_and_that_nothing_refers_to_go(db, monkeypatch):
    monkeypatch.setattr(unused_tables, "MOST_CLEARED_AT_ONCE", 2)
    mona, sami = person("mona"), person("sami")
    played, given_up = finished(mona, sami, target=0).id, resign(dealt(mona, sami).id, mona.pk).id
    rematch, in_the_news, _, _ = (closed_table(mona) for _ in range(4))
    waiting = seated(mona).id
    Match.objects.filter(pk=rematch).update(rematch_of=played)
    Notice.objects.create(user=sami, kind="any", match_id=in_the_news)
    assert (unused_tables.clear_unused_tables(after(days=89)), Match.objects.count()) == (False, 7)
    assert [unused_tables.clear_unused_tables(after(days=91)) for _ in range(3)] == [True, False, False]
    assert set(Match.objects.values_list("pk", flat=True)) == {played, given_up, in_the_news, waiting}


def test_old_news_and_the_push_addresses_of_ended_sessions_go(db):
    mona = person("mona")
    kinds = {kind.is_news: name for name, kind in tidying.known_kinds().items()}
    for about, (is_news, days) in enumerate([(True, 366), (True, 364), (False, 366)]):
        Notice.objects.create(user=mona, kind=kinds[is_news], about=about, created_at=after(days=-days))
    for key, days in (("live", 1), ("expired", -1)):
        Session.objects.create(session_key=key, expire_date=after(days=days))
    for key in ("live", "expired", "deleted"):
        Subscription.objects.create(user=mona, session_key=key, endpoint=key)
    for service, hours in (("fresh", 1), ("old", 13)):
        PushToken.objects.create(service=service, made_at=after(hours=-hours))
    assert not tidying.clear_old(timezone.now())
    assert set(Notice.objects.values_list("about", flat=True)) == {1, 2}
    assert (Subscription.objects.get().endpoint, PushToken.objects.get().service) == ("live", "fresh")


def test_static_files_go_a_week_after_their_version_last_ran(settings, tmp_path):
    own, recent, old, unfinished = settings.STATIC_VERSION, "a" * 10, "b" * 10, "c" * 10
    settings.DATA_DIR, settings.STATIC_ROOT = tmp_path, tmp_path / "static" / own
    for version, days in ((own, 100), (recent, 6), (old, 8), (unfinished, None)):
        (other_versions.folder_of(version) / "css").mkdir(parents=True)
        if days:
            other_versions.marker_of(version).touch()
            age(other_versions.marker_of(version), days)
    # As while another process collects.
    with other_versions.lock():
        other_versions.prune(timezone.now())
    assert other_versions.folder_of(unfinished).exists()
    other_versions.prune(timezone.now())
    assert {path.stem for path in (tmp_path / "static").iterdir()} == {own, recent}
    assert other_versions.marker_of(own).stat().st_mtime > after(days=-1).timestamp()


@pytest.mark.skipif(not readiness.is_installed(), reason="needs numba")
def test_compiled_bots_go_a_month_after_their_version_last_ran(tmp_path, monkeypatch):
    for name, days in (("running", 100), ("new", 0), ("recent", 29), ("old", 31)):
        (tmp_path / name).mkdir()
        age(tmp_path / name, days)
    for own in ("running", "new"):
        monkeypatch.setattr(readiness, "cache_folder", lambda own=own: tmp_path / own)
        readiness.prune_caches(timezone.now())
    assert {path.name for path in tmp_path.iterdir()} == {"running", "new", "recent"}


def test_sqlites_log_shrinks_after_a_burst(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = environment.database(tmp_path)
    with closing(sqlite3.connect(config["NAME"], isolation_level=None)) as database:
        database.executescript(config["OPTIONS"]["init_command"])
        sizes = []
        for statement in ("CREATE TABLE big AS SELECT zeroblob(20000000)", "CREATE TABLE small (x)"):
            database.execute(statement)
            sizes.append((tmp_path / "basra.sqlite3-wal").stat().st_size)
    assert sizes[0] > 16 * 1024 * 1024 >= sizes[1]


@pytest.mark.slow
def test_a_running_site_does_it_unasked(servers):
    server = servers()
    server.command("migrate")
    server.run("""
from games.features.notices.models import Subscription
mona = person("mona")
seating.stand_up(seated(mona).id, mona.pk)
Match.objects.update(ended_at=timezone.now().replace(year=2020, day=1))
Subscription.objects.create(user=mona, session_key="gone")
""")
    (left := server.data_dir / "static" / "0123456789").mkdir(parents=True)
    server.start()
    count = "from games.features.notices.models import *; print(Match.objects.count() + Subscription.objects.count())"
    wait_until(lambda: not left.exists() and server.run(count) == "0", 60)
