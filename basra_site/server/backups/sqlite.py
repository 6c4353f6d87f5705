"""Copying, opening and replacing a SQLite database. None of it uses Django's connection, which writes as it opens."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

from basra_site.web.progress import Work

from . import carrying_over, disk, seal
from .contents import Contents
from .errors import BackupError, DamagedError, one_line

NAME, SUFFIX, MAGIC = "SQLite", "sqlite3", b"SQLite format 3\0"
_PAGES_A_STEP = 1024
_COMPANIONS = ("-wal", "-shm", "-journal")


def _live() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def _with_companions(path: Path) -> list[Path]:
    return [path, *(Path(f"{path}{ending}") for ending in _COMPANIONS)]


def _remove(paths: list[Path]) -> None:
    for path in paths:
        path.unlink(missing_ok=True)


def copy_to(target: Path, work: Work) -> None:
    with (
        target.open("rb+") as file,
        closing(sqlite3.connect(_live(), timeout=10, isolation_level=None)) as source,
        closing(sqlite3.connect(target)) as copy,
    ):
        # Every step reads this one snapshot. With a write-ahead log, that blocks no writer.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        pages, page_size = (source.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
        disk.need_room(target.parent, pages * page_size)
        work.total = pages * page_size // disk.MB

        def after_step(_: int, left: int, total: int) -> None:
            # A little at a time, or a move's commit could wait behind the whole file.
            os.fsync(file.fileno())
            disk.need_room(target.parent)
            work.done = (total - left) * page_size // disk.MB

        copy.execute("PRAGMA journal_mode=OFF")
        source.backup(copy, pages=_PAGES_A_STEP, progress=after_step)
        copy.execute("PRAGMA journal_mode=DELETE")


def read(path: Path) -> Contents:
    """Checks every page and index."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as copy:
            if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise DamagedError(one_line(verdict))
            tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
            applied = "SELECT app, name, applied FROM django_migrations ORDER BY id"
            return Contents(
                tables,
                copy.execute(applied).fetchall() if "django_migrations" in tables else [],
                copy.execute("SELECT count(*) FROM games_match").fetchone()[0] if "games_match" in tables else 0,
            )
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise DamagedError(one_line(str(error))) from None


def check_source(path: Path, sealed: seal.Seal | None) -> None:
    if _live().exists() and path.samefile(_live()):
        raise BackupError(f"{path} is the site's own database; name a backup")
    header = seal.header_of(path)
    # The 19th byte is 2 in a database that keeps its latest changes in a log.
    if header[18:19] == b"\2" and (log := Path(f"{path}-wal")).exists() and log.stat().st_size:
        raise BackupError(f"part of {path} is still in {log.name}; join them with sqlite3 FILE VACUUM, and try again")
    # SQLite reads the missing end of a last page as zeros.
    page_size = int.from_bytes(header[16:18]) or 1
    if path.stat().st_size < int.from_bytes(header[28:32]) * (65_536 if page_size == 1 else page_size):
        raise DamagedError("it is shorter than its header says")
    # SQLite counts its writes in two places. If both have moved, the file was edited, which is no damage.
    if sealed and not (header[24:28] == header[92:96] != bytes.fromhex(sealed.header)[24:28]):
        seal.verify(path, sealed)


def replace_with(path: Path, contents: Contents, back_up: Callable[[], Path], stamp: str, is_ancestor: bool) -> str:
    """Gives where the old database is kept, if there was one."""
    live = _live()
    staged = Path(f"{live}.restoring")
    try:
        staged.unlink(missing_ok=True)
        staged.touch(mode=0o600)
        shutil.copyfile(path, staged)
        if sealed := seal.read(staged):
            os.truncate(staged, sealed.length)
        kept = _keep(live, back_up, live.with_name(f"replaced-{stamp}"))
        _carry_over(live, staged, contents, is_ancestor)
        # SQLite would apply the old log to the new file.
        _remove(_with_companions(live)[1:])
        disk.put_in_place(staged, live)
    finally:
        staged.unlink(missing_ok=True)
    return str(kept or "")


def _carry_over(live: Path, staged: Path, contents: Contents, is_ancestor: bool) -> None:
    # Each file is attached in turn, so that the tables' plain names mean the old ones and then the new.
    with closing(sqlite3.connect(":memory:", isolation_level=None, uri=True)) as both:
        try:
            both.execute("ATTACH ? AS live", [f"{live.as_uri()}?mode=ro&immutable=1"])
            tables = [name for (name,) in both.execute("SELECT name FROM live.sqlite_master WHERE type = 'table'")]
            for statement in carrying_over.reading(tables):
                both.execute(statement)
        except sqlite3.DatabaseError:
            tables = []
        with suppress(sqlite3.DatabaseError):
            both.execute("DETACH live")
        both.execute("ATTACH ? AS staged", [staged.as_uri()])
        # A journal that a kill left behind would be applied to the next try's file.
        both.execute("PRAGMA staged.journal_mode=OFF")
        for statement in carrying_over.statements(contents, tables, is_ancestor):
            # A new table would be made in memory.
            both.execute(statement.replace("CREATE TABLE ", "CREATE TABLE staged."))


def _keep(live: Path, back_up: Callable[[], Path], folder: Path) -> Path | None:
    """As a backup if one can be made, and otherwise as the files themselves."""
    files = [path for path in _with_companions(live) if path.exists() and path.stat().st_size]
    if not files:
        return None
    # Before it is opened, since SQLite deletes a log that it cannot use.
    folder.mkdir(mode=0o700)
    try:
        for path in (*files, *settings.DATA_DIR.glob("secret-key")):
            try:
                os.link(path, folder / path.name)
            except OSError:
                shutil.copy(path, folder)
        is_readable = live in files and _fold_in_log(live)
    except BaseException:
        shutil.rmtree(folder)
        raise
    if is_readable:
        with suppress(BackupError):
            backup = back_up()
            shutil.rmtree(folder)
            return backup
    return folder


def _fold_in_log(live: Path) -> bool:
    """Leaves the database as one file, which one rename replaces. False if it is too damaged for that."""
    try:
        with closing(sqlite3.connect(live, timeout=1)) as old:
            old.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BackupError(f"another program has {live} open; close it, and try again") from None
        return False
    return True
