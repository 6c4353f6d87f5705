"""A consistent copy of the database, taken while the site runs."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone


class BackupError(Exception):
    pass


def dated_name(label: str) -> str:
    suffix = "dump" if connection.vendor == "postgresql" else "sqlite3"
    return f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.{suffix}"


def usual_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def copy_database(target: Path) -> None:
    """Writes the file atomically. Only its owner may read it, since it holds the cards of live matches."""
    unfinished = target.with_name(f"{target.name}.{os.getpid()}.unfinished")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished.touch(mode=0o600)
        try:
            (_dump_postgres if connection.vendor == "postgresql" else _copy_sqlite)(unfinished)
            with unfinished.open("rb+") as file:
                os.fsync(file.fileno())
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise BackupError(f"{target} cannot be written ({error.strerror})") from None
    except sqlite3.Error as error:
        raise BackupError(f"{target} cannot be written ({error})") from None


def _copy_sqlite(target: Path) -> None:
    connection.ensure_connection()
    with closing(sqlite3.connect(target)) as copy:
        # Copying in one step reads a single snapshot. With a write-ahead log, that blocks no writer.
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
            raise BackupError(f"the database is damaged ({' '.join(verdict.split())})")


def _dump_postgres(target: Path) -> None:
    from psycopg.conninfo import make_conninfo

    if not (program := shutil.which("pg_dump")):
        raise BackupError("pg_dump is not installed (Debian has it in postgresql-client)")
    parameters = {
        name: value for name, value in connection.get_connection_params().items() if type(value) in (str, int)
    }
    # The password goes in the environment, because any user of the machine can read a command line.
    password = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    command = [program, "--format=custom", "--no-password", f"--file={target}", make_conninfo(**parameters)]
    done = subprocess.run(command, env={**os.environ, **password}, capture_output=True, text=True)
    if done.returncode:
        raise BackupError(" ".join(done.stderr.split()))
