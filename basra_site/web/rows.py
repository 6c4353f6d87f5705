"""Reads and writes rows with SQL that is written once, for the few paths that are measured to need it.

The ORM takes ten times longer to build a small query than the database takes to run it. These functions send no
signals and call no `save` method. pyproject.toml lists the modules that may use them, and what each saves.
"""

import json
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from functools import cache
from types import NoneType
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import DateTimeField, Field, JSONField, Model

M = TypeVar("M", bound=Model)

_PLAIN = (str, int, float, NoneType)


def run(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Straight to the driver. A list or set fills one `%s` with all its items; if it is empty, nothing runs."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    mark, marks = "?" if database.vendor == "sqlite" else "%s", []
    flat: list[Any] = []
    for value in values:
        if isinstance(value, datetime):
            value = database.ops.adapt_datetimefield_value(value)
        elif not isinstance(value, _PLAIN) and isinstance(value, Collection):
            if not value:
                return []
            marks.append(", ".join([mark] * len(value)))
            flat += value
            continue
        marks.append(mark)
        flat.append(value)
    if database.queries_logged:
        database.queries_log.append({"sql": statement, "time": "0"})
    with database.wrap_database_errors:
        if database.vendor == "sqlite":
            return list(database.connection.execute(statement % tuple(marks), flat))
        # Django's own cursor quotes each value in Python; this one sends them as they are.
        cursor = database.Database.Cursor(database.connection).execute(statement % tuple(marks), flat)
        # Not `description`, which builds an object for each column.
        return cursor.fetchall() if cursor.rownumber is not None else []


def bare_transaction() -> AbstractContextManager[None]:
    """A cheaper `atomic`, for a block that only calls `run`. Django does not know that it is open."""
    database = connections[DEFAULT_DB_ALIAS]
    begin = (
        transaction.atomic if database.in_atomic_block else getattr(database, "bare_transaction", transaction.atomic)
    )
    return begin()


@cache
def on_postgres() -> bool:
    return connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def row_lock(mode: str = "UPDATE") -> str:
    """The clause that locks what a SELECT reads. On SQLite the transaction already holds the only write lock."""
    return f" FOR {mode}" if on_postgres() else ""


def _columns(fields: Iterable["Field[Any, Any]"], pattern: str = '"{}"') -> str:
    return ", ".join(pattern.format(field.column) for field in fields)


@cache
def columns_of(model: type[Model]) -> str:
    """What to select for `build`."""
    return _columns(model._meta.concrete_fields)


@cache
def _reading(model: type[Model]) -> tuple[list[str], list[tuple[int, Callable[[Any], Any]]]]:
    """The model's fields, and how to convert those that the driver does not."""
    fields = model._meta.concrete_fields
    converters: list[tuple[int, Callable[[Any], Any]]] = []
    for index, field in enumerate(fields):
        if isinstance(field, DateTimeField):
            converters.append((index, lambda value: value if value.tzinfo else value.replace(tzinfo=UTC)))
        elif isinstance(field, JSONField):
            converters.append((index, json.loads))
    return [field.attname for field in fields], converters


def build(model: type[M], row: list[Any]) -> M:
    names, converters = _reading(model)
    for index, convert in converters:
        if row[index] is not None:
            row[index] = convert(row[index])
    return model.from_db(DEFAULT_DB_ALIAS, names, row)


def select(model: type[M], condition: str, *values: Any) -> list[M]:
    """`condition` is everything after WHERE."""
    found = run(f"SELECT {columns_of(model)} FROM {model._meta.db_table} WHERE {condition}", *values)
    return [build(model, list(row)) for row in found]


def _values(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]


def insert(row: Model, on_conflict: str = "") -> None:
    """Sets the row's id, unless `on_conflict`, such as "DO NOTHING", leaves it out."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    conflict = on_conflict and f" ON CONFLICT {on_conflict}"
    statement, values = f"INSERT INTO {meta.db_table} ({_columns(fields)}) VALUES (%s){conflict}", _values(row, fields)
    if connections[DEFAULT_DB_ALIAS].features.can_return_columns_from_insert:
        found = run(f'{statement} RETURNING "{meta.pk.column}"', values)
    else:
        # SQLite before 3.35.
        run(statement, values)
        same = f"({_columns(fields)}) IS (%s) ORDER BY rowid DESC LIMIT 1"
        found = run(f'SELECT "{meta.pk.column}" FROM {meta.db_table} WHERE changes() AND {same}', values)
    for (pk,) in found:
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """Saves these fields, or all of them."""
    meta = row._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key and (field.name in names or not names)]
    settings = _columns(fields, '"{}" = %s')
    run(f'UPDATE {meta.db_table} SET {settings} WHERE "{meta.pk.column}" = %s', *_values(row, fields), row.pk)
