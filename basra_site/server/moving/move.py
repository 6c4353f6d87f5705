"""The move itself, in a transaction on the empty target."""

import sqlite3
from typing import NamedTuple

from django.core.management import call_command
from django.db import connection

from basra_site.web.progress import progress

from . import MoveError, target
from .source import tables as tables_of
from .tables import Table


class Moved(NamedTuple):
    tables: int
    rows: int
    # A sentence for each way in which the copy is not the same.
    notes: list[str]


def move(source: sqlite3.Connection, may_cut: bool) -> Moved:
    with progress("Making the tables"):
        call_command("migrate", verbosity=0, interactive=False)
    names = connection.introspection.table_names()
    if missing := set(names) - tables_of(source):
        raise MoveError(f"the SQLite file has lost its table {min(missing)}; restore a backup")
    with connection.wrap_database_errors:
        tables = [Table(name, source, may_cut) for name in names]
        rows = sum(table.rows for table in tables)
        with target.without_foreign_keys():
            # Content types and permissions were just made, with other ids than the site's own.
            target.run_on("TRUNCATE", names)
            with progress("Copying", rows, "rows") as work:
                for table in tables:
                    table.copy(work)
                target.run_on("ANALYZE", names)
        notes = [note for table in tables for note in _changes(table)]
        with progress("Comparing", rows, "rows") as work:
            for table in tables:
                table.compare(work)
    notes += [f"{name} is no table of Basra's, and stays behind." for name in sorted(tables_of(source) - set(names))]
    return Moved(len(tables), rows, notes)


def _changes(table: Table) -> list[str]:
    return [
        f"{table.name}.{column.name}: {change} in {count:,} of its values."
        for column in table.columns
        for count, change in (
            (column.mended, "U+FFFD replaces a character that PostgreSQL cannot store"),
            (column.cut, "the end is cut off"),
        )
        if count
    ]
