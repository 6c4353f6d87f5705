"""The SQLite file that a site leaves. It is opened read-only, and without Django, which would set its journal mode."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from basra_site.server import versions

from . import MoveError


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Every read sees the same moment."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)) as source:
            source.text_factory = _decode
            source.execute("BEGIN")
            _check_schema(source, path)
            yield source
    except sqlite3.Error as error:
        raise MoveError(f"{path} cannot be read ({error}); check its permissions, or restore a backup") from None


def _decode(text: bytes) -> str:
    # Bytes that are not UTF-8 become surrogates, which a column mends and counts.
    return text.decode(errors="surrogateescape")


def tables(source: sqlite3.Connection) -> set[str]:
    found = source.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in found if not name.startswith("sqlite_")}


def last_id(source: sqlite3.Connection, table: str) -> int:
    """The highest id ever given, since that of a deleted row must not be given again."""
    found = source.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = ?", [table])
    return int(found.fetchone()[0])


def _check_schema(source: sqlite3.Connection, path: Path) -> None:
    names = tables(source)
    if "games_match" not in names:
        raise no_site(path)
    applied = set(source.execute("SELECT app, name FROM django_migrations"))
    if versions.newer(applied):
        raise MoveError(f"{path} is from a later version of Basra; move it with that version")
    if not versions.is_up_to_date(applied) or versions.of_removed_features(applied, names):
        raise MoveError(f"{path} is not up to date; run basra migrate first")


def no_site(path: Path) -> MoveError:
    return MoveError(f"{path} holds no site; set BASRA_DATA_DIR or DATABASE_URL as the server has them")
