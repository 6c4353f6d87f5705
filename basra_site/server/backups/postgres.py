"""Copying, opening and replacing a PostgreSQL database, with its own programs."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.db import DatabaseError, connection, transaction

from basra_site.web.progress import Work

from . import carrying_over, disk, seal
from .contents import Contents
from .errors import BackupError, Cause, DamagedError, one_line

NAME, SUFFIX, MAGIC = "PostgreSQL", "dump", b"PGDMP"
_COPY = re.compile(rb'COPY ("[^"]+"|[^.]+)\."?([^" ]+)"? \((.*)\) FROM stdin;\n')
# What a first start has made before it comes to our own tables.
_EARLY_TABLES = ("django_", "auth_", "account_", "accounts_")


@contextmanager
def _running(name: str, *arguments: str, connects: bool = False, **streams: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Waits for the program after the block and raises what it said if it failed, or kills it if the block raises."""
    from psycopg.conninfo import make_conninfo

    if not (program := shutil.which(name)):
        raise BackupError(f"{name} is not installed (Debian has it in postgresql-client)", Cause.NO_PROGRAM)
    parameters = {key: value for key, value in connection.get_connection_params().items() if type(value) in (str, int)}
    # The password goes in the environment, because any user of the machine can read a command line.
    password = {"PGPASSWORD": parameters.pop("password")} if "password" in parameters else {}
    command = [program, *arguments, *(["--no-password", make_conninfo(**parameters)] if connects else [])]
    with tempfile.TemporaryFile() as said:
        with subprocess.Popen(command, env={**os.environ, **password}, stderr=said, bufsize=0, **streams) as process:
            try:
                yield process
            except BaseException:
                process.kill()
                raise
        if process.returncode:
            said.seek(0)
            text = one_line(said.read().decode(errors="replace"))
            raise _ProgramError(text or f"{name} ended with status {process.returncode}", Cause.POSTGRES)


class _ProgramError(BackupError):
    pass


def copy_to(target: Path, work: Work) -> None:
    # A dump's size is not known beforehand, so the disk is watched as it grows.
    disk.need_room(target.parent)
    options = ("--format=custom", "--exclude-schema=replaced_*")
    with target.open("wb") as file, _running("pg_dump", *options, connects=True, stdout=file) as dump:
        while dump.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                dump.wait(0.1)
            os.fsync(file.fileno())
            disk.need_room(target.parent)
            work.done = target.stat().st_size // disk.MB


def read(path: Path) -> Contents:
    """Unpacks every row."""
    tables, migrations, matches, schema = set(), [], 0, ""
    try:
        with _running("pg_restore", "--file=-", str(path.absolute()), stdout=subprocess.PIPE) as unpacking:
            assert unpacking.stdout
            with open(unpacking.stdout.fileno(), "rb", closefd=False) as lines:
                for copy in filter(None, map(_COPY.fullmatch, lines)):
                    tables.add(table := copy[2].decode(errors="replace"))
                    rows = _rows(lines)
                    if table == "django_migrations":
                        schema, columns = copy[1].decode().strip('"'), copy[3].decode().split(", ")
                        migrations = [dict(zip(columns, row.decode().split("\t"), strict=False)) for row in rows]
                    elif table == "games_match":
                        matches = sum(1 for _ in rows)
                    for _ in rows:
                        pass
        migrations.sort(key=lambda row: int(row["id"]))
        applied = [(row["app"], row["name"], row["applied"].strip()) for row in migrations]
    except (_ProgramError, KeyError, ValueError) as error:
        if "unsupported version" in str(error):
            raise BackupError(f"{path} is from a newer PostgreSQL than this pg_restore; install that version") from None
        raise DamagedError(str(error)) from None
    return Contents(tables, applied, matches, schema)


def _rows(lines: Iterator[bytes]) -> Iterator[bytes]:
    for line in lines:
        if line == b"\\.\n":
            return
        yield line


def check_source(path: Path, sealed: seal.Seal | None) -> None:
    if sealed:
        seal.verify(path, sealed)


def replace_with(path: Path, contents: Contents, back_up: Callable[[], Path], stamp: str, is_ancestor: bool) -> str:
    """In one transaction, with no more rights than the database's owner has. Gives where the old one is kept."""
    quote = connection.ops.quote_name
    schema, tables, kept = quote(contents.schema), _own_tables(contents.schema), ""
    if "games_match" not in tables and (other := [name for name in tables if not _may_be_ours(name, contents)]):
        raise BackupError(f"the database holds something other than Basra ({other[0]}); correct DATABASE_URL")
    clearing = [f"DROP TABLE IF EXISTS {schema}.{quote(name)} CASCADE" for name in tables]
    try:
        kept = str(back_up()) if tables else ""
    except BackupError:
        # It may be too damaged to dump, so its tables are moved aside instead.
        aside = f"replaced_{stamp.replace('-', '_')}"
        kept = f"the schema {aside}"
        clearing = [f"CREATE SCHEMA {aside}", *(f"ALTER TABLE {schema}.{quote(n)} SET SCHEMA {aside}" for n in tables)]
    before = ["SET client_min_messages = error", "BEGIN", "SET lock_timeout = '10s'"]
    if not _would_work(reading := carrying_over.reading(tables)):
        reading = tables = []
    before += [*reading, f"CREATE SCHEMA IF NOT EXISTS {schema}", *clearing]
    # These fail if the site would not find the tables where the backup has them.
    after = ["RESET search_path", "SELECT 'games_match'::regclass"]
    after += ["ANALYZE", *carrying_over.statements(contents, tables, is_ancestor), "COMMIT"]
    options = ("--file=-", "--clean", "--if-exists", "--no-owner", "--no-acl", "--no-comments", "--no-tablespaces")
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    # Only we send COMMIT, so psql rolls back if pg_restore fails, or if this process is killed.
    with _running("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", connects=True, **streams) as psql:
        assert psql.stdin
        try:
            psql.stdin.write(_script(before))
            with _running(
                "pg_restore", *options, f"--schema={contents.schema}", str(path.absolute()), stdout=psql.stdin
            ):
                pass
            psql.stdin.write(_script(after))
        except (_ProgramError, BrokenPipeError):
            # If psql stopped first, it has the cause.
            psql.stdin.close()
            if not psql.wait():
                raise
    return kept


def _would_work(statements: list[str]) -> bool:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(";".join(statements))
            transaction.set_rollback(True)
    except DatabaseError:
        return False
    return True


def _script(statements: list[str]) -> bytes:
    return "".join(f"{statement};\n" for statement in statements).encode()


def _may_be_ours(table: str, contents: Contents) -> bool:
    return table in contents.tables or table.startswith((*_EARLY_TABLES, "games_"))


def _own_tables(schema: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = %s ORDER BY 1", [schema])
        return [name for (name,) in cursor.fetchall()]
