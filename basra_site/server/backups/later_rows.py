"""Rows that were added after a backup, and that features do again once it is restored and migrated.

Until then they wait in tables of their own, which are put in place together with the backup.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from django.db import connection
from django.db.models import ForeignKey, Model

from games.feature import installed


def _declared() -> Iterator[tuple[type[Model], Callable[[list[Any]], None]]]:
    for feature in installed:
        yield from feature.after_restore.items()


def _sources(replaced_tables: Collection[str]) -> Iterator[tuple[type[Model], str, str]]:
    """Each model, its table, and where its rows are. They are still waiting if the last restore was never migrated."""
    for model, _ in _declared():
        table = model._meta.db_table
        if found := [name for name in (f"to_redo_{table}", table) if name in replaced_tables]:
            yield model, table, found[0]


def reading(replaced_tables: Collection[str]) -> list[str]:
    return [
        f"CREATE TEMP TABLE later_{table} AS SELECT * FROM {source}" for _, table, source in _sources(replaced_tables)
    ]


def keeping(replaced_tables: Collection[str], backup_tables: Collection[str], condition: str) -> Iterator[str]:
    for model, table, _ in _sources(replaced_tables):
        is_new = f" AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = later.id)" if table in backup_tables else ""
        yield f"DROP TABLE IF EXISTS to_redo_{table}"
        yield f"CREATE TABLE to_redo_{table} AS SELECT * FROM later_{table} later WHERE {condition}{is_new}"
        # An older version may run before they are redone, and give a lost account's id to someone else.
        for field in model._meta.fields:
            if isinstance(field, ForeignKey):
                target, key = field.target_field.model._meta.db_table, field.target_field.column
                is_there = f"EXISTS (SELECT 1 FROM {target} WHERE {key} = to_redo_{table}.{field.column})"
                is_lost = f"NOT {is_there}" if target in backup_tables else "1 = 1"
                yield f"UPDATE to_redo_{table} SET {field.column} = NULL WHERE {is_lost}"


def _waiting() -> Iterator[tuple[str, type[Model], Callable[[list[Any]], None]]]:
    present = connection.introspection.table_names()
    for model, do_again in _declared():
        if (table := f"to_redo_{model._meta.db_table}") in present:
            yield table, model, do_again


def redo() -> None:
    for table, model, do_again in _waiting():
        do_again(list(model._default_manager.raw(f"SELECT * FROM {table} ORDER BY id")))
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TABLE {table}")


def drop_if_empty() -> None:
    """So that going back from a failed upgrade leaves the database just as it was."""
    for table, _, _ in _waiting():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT count(*) FROM {table}")
            if cursor.fetchall() == [(0,)]:
                cursor.execute(f"DROP TABLE {table}")
