"""Files that `basra restore` does not take."""

import gzip
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from basra_site.server.backups import restoring, seal, taking

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="it edits the file with SQLite")


def refusal(path):
    with pytest.raises(CommandError) as refused:
        call_command("restore", path)
    (line,) = str(refused.value).splitlines()
    return line


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def test_a_file_that_is_not_a_whole_backup_is_refused_with_its_cause(folder, settings):
    backup = taking.take("basra", timezone.now())
    content, length, bad = backup.read_bytes(), seal.read(backup).length, folder / "bad"
    other_kind = b"PGDMP\1" if connection.vendor == "sqlite" else b"SQLite format 3\0"
    for wrong, cause in [
        (b"", "is empty"),
        (b"name,rating\n", "not a backup of Basra"),
        (gzip.compress(content, 1), "unpack it with gunzip"),
        (other_kind, "and this site uses"),
        *((content[:end], "damaged or cut short") for end in (40, length // 2, length - 1, -1)),
        (flipped(content, length - 1), "checksum"),
        (flipped(content, content.index(settings.SECRET_KEY.encode())), "damaged"),
    ]:
        bad.write_bytes(wrong)
        assert cause in refusal(bad)
    assert "No such file" in refusal(folder / "missing")
    assert "is a folder" in refusal(folder)
    assert set(folder.iterdir()) == {backup, bad}

    # As the first releases wrote it.
    bad.write_bytes(content[:length])
    assert restoring.check(bad)[1] is None


@on_sqlite
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("INSERT INTO django_migrations VALUES (9999, 'games', '9999_later', '2030-01-01')", "newer version"),
        ("DROP TABLE games_match", "no site in it"),
    ],
)
def test_a_sound_database_that_this_version_cannot_serve_is_refused(folder, change, cause):
    backup = taking.take("basra", timezone.now())
    with closing(sqlite3.connect(backup, isolation_level=None)) as database:
        database.execute(change)
    assert cause in refusal(backup)
