"""Checks a backup, and puts it in the place of the site's database."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import connection

from accounts import restores
from basra_site.server import versions
from basra_site.server.process_locks import no_server, sole_copier, sole_migrator
from basra_site.server.site_mark import site_mark
from basra_site.web.progress import progress

from . import ancestors, disk, later_rows, postgres, seal, sqlite, taking
from .contents import Contents
from .errors import BackupError, DamagedError

# How each kind of archive begins.
_PACKED = {
    b"\x1f\x8b": "gunzip",
    b"PK\x03\x04": "unzip",
    b"BZh": "bunzip2",
    b"\xfd7zXZ": "unxz",
    b"\x28\xb5\x2f\xfd": "unzstd",
}


@dataclass(frozen=True)
class Restored:
    contents: Contents
    sealed: seal.Seal | None
    # Where the database that it replaced is, if there was one.
    kept: str


def restore(path: Path, now: datetime) -> Restored:
    contents, sealed = check(path)
    try:
        with no_server(), sole_migrator(), sole_copier():
            files = {
                **({settings.DATA_DIR / "secret-key": sealed.secret_key} if sealed else {}),
                restores.time_file(): now.isoformat(timespec="seconds"),
                ancestors.file(): ancestors.after_restoring(sealed),
            }
            back_up, is_ancestor = partial(taking.take, "before-restore", now), ancestors.include(sealed)
            with _written_afterwards(files), progress("Restoring"):
                kept = taking.engine().replace_with(path, contents, back_up, taking.stamp(now), is_ancestor)
            _empty_cache({settings.SECRET_KEY, sealed.secret_key if sealed else settings.SECRET_KEY})
            with closing(connection):
                later_rows.drop_if_empty()
                # Otherwise `basra migrate` does, which every start runs.
                if versions.is_up_to_date(contents.applied):
                    finish()
    except OSError as error:
        target = error.filename2 or error.filename or settings.DATA_DIR
        raise BackupError(f"{target} cannot be written ({error.strerror})") from None
    return Restored(contents, sealed, kept)


def finish() -> None:
    """Needs a database with every migration. Calling it again does no harm."""
    restores.finish()
    later_rows.redo()


@contextmanager
def _written_afterwards(files: dict[Path, str]) -> Iterator[None]:
    """They are prepared before the block, so that a full disk is met while nothing has changed."""
    staged = {path: path.with_suffix(".restoring") for path in files}
    try:
        for path, text in files.items():
            staged[path].touch(mode=0o600)
            staged[path].write_text(text)
        yield
        for path in files:
            disk.put_in_place(staged[path], path)
    finally:
        for path in staged.values():
            path.unlink(missing_ok=True)


def check(path: Path) -> tuple[Contents, seal.Seal | None]:
    try:
        _check_kind(path)
        with progress("Checking the backup"):
            sealed = seal.read(path)
            taking.engine().check_source(path, sealed)
            contents = taking.engine().read(path)
    except OSError as error:
        raise BackupError(f"{path} cannot be read ({error.strerror})") from None
    except DamagedError as error:
        raise BackupError(f"{path} is damaged or cut short ({error}); use another backup") from None
    if "games_match" not in contents.tables or not any(app == "games" for app, _ in contents.applied):
        raise BackupError(f"{path} is not a backup of Basra: it is a database with no site in it")
    if unknown := versions.newer(contents.applied) or versions.of_removed_features(contents.applied, contents.tables):
        raise BackupError(
            f"{path} is from a newer version of Basra, or one with another feature ({unknown[0]}); install that first"
        )
    return contents, sealed


def _check_kind(path: Path) -> None:
    if path.is_dir():
        raise BackupError(f"{path} is a folder; name one of the backups in it")
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not an ordinary file; save the backup as one first")
    with path.open("rb") as file:
        start = file.read(512)
    ours = taking.engine()
    if start.startswith(ours.MAGIC):
        return
    if not start:
        raise BackupError(f"{path} is empty; use another backup")
    if start.startswith(sqlite.MAGIC):
        raise BackupError(
            f"{path} is a backup of SQLite, and this site uses PostgreSQL; restore it without DATABASE_URL, then run"
            " basra move_to_postgres"
        )
    if start.startswith(postgres.MAGIC):
        raise BackupError(f"{path} is a backup of PostgreSQL, and this site uses SQLite; set DATABASE_URL")
    for magic, program in _PACKED.items():
        if start.startswith(magic):
            raise BackupError(f"{path} is compressed; unpack it with {program} first")
    if start[257:262] == b"ustar":
        raise BackupError(f"{path} is a tar archive; unpack it first")
    raise BackupError(f"{path} is not a backup of Basra, or its beginning is damaged")


def _empty_cache(secret_keys: set[str]) -> None:
    """Redis remembers things from after the backup, such as the answers to forms."""
    if not settings.REDIS_URL:
        return
    import redis

    # One that is down comes back empty, or has let them expire within the hour.
    with suppress(redis.RedisError), redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3) as client:
        for key in secret_keys:
            for name in client.scan_iter(f"basra-{site_mark(key, connection.settings_dict['NAME'])}:*", count=1000):
                client.delete(name)
