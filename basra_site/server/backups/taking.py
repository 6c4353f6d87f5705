"""Takes a consistent copy of the database, while the site runs or not."""

import secrets
import sqlite3
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import ModuleType

from django.conf import settings
from django.db import connection

from basra_site.web.progress import progress

from . import ancestors, disk, postgres, seal, sqlite
from .errors import BackupError, Cause, DamagedError


def engine() -> ModuleType:
    return postgres if connection.vendor == "postgresql" else sqlite


def stamp(now: datetime) -> str:
    return f"{now:%Y%m%d-%H%M%S-%f}"


def dated_name(label: str, now: datetime) -> str:
    return f"{label}-{stamp(now)}.{engine().SUFFIX}"


def take(label: str, now: datetime, target: Path | None = None) -> Path:
    """The file appears whole and checked, or not at all. Only its owner may read it. Needs `sole_copier`."""
    target = target or settings.BACKUP_DIR / dated_name(label, now)
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        sweep(target.parent)
        unfinished = target.with_name(f".{settings.SITE_MARK}-{secrets.token_hex(4)}.unfinished")
        try:
            unfinished.touch(mode=0o600, exist_ok=False)
            with progress("Copying the database", unit="MB") as work:
                engine().copy_to(unfinished, work)
                work.label, work.total, work.done = "Checking the copy", None, 0
                contents = engine().read(unfinished)
                sealed = seal.Seal(label, contents.site, now.isoformat(), settings.SECRET_KEY)
                seal.add(unfinished, sealed)
            disk.put_in_place(unfinished, target)
            ancestors.add(sealed)
        finally:
            sweep(target.parent)
    except OSError as error:
        raise BackupError(f"{target} cannot be written ({error.strerror})", Cause.UNWRITABLE) from None
    except sqlite3.OperationalError as error:
        raise BackupError(f"{target} cannot be written ({error})", Cause.UNWRITABLE) from None
    except (DamagedError, sqlite3.DatabaseError) as error:
        raise BackupError(f"the database is damaged ({error})", Cause.DAMAGED) from None
    return target


def unfinished_in(folder: Path) -> list[Path]:
    return list(folder.glob(f".{settings.SITE_MARK}-*.unfinished*"))


def sweep(folder: Path) -> None:
    """Removes what a killed backup of this site left. Needs `sole_copier`."""
    for path in unfinished_in(folder):
        with suppress(OSError):
            path.unlink()
