"""Copying one table, and comparing the copy with it. Both stream, so a table of any size takes the same memory."""

import sqlite3
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.db import connection

from basra_site.web.progress import Work

from . import MoveError
from .columns import Column, TooLargeError
from .source import last_id

_COLUMNS = """
SELECT column_name, udt_name, character_maximum_length, is_identity = 'YES' FROM information_schema.columns
WHERE table_schema = current_schema() AND table_name = %s ORDER BY ordinal_position
"""


class Table:
    def __init__(self, name: str, source: sqlite3.Connection, may_cut: bool) -> None:
        self.name, self._source, self._target = name, source, connection.connection
        described = self._target.execute(_COLUMNS, [name]).fetchall()
        self.columns = [Column(column, kind, length, may_cut) for column, kind, length, _ in described]
        self._numbered = [column for column, *_, is_identity in described if is_identity]
        names = [column.name for column in self.columns]
        stored = dict(source.execute("SELECT name, pk FROM pragma_table_info(?)", [name]))
        if differing := stored.keys() ^ set(names):
            raise MoveError(f"{name}.{min(differing)} is not as the migrations left it; undo that change in SQLite")
        self._key = next(index for index, column in enumerate(names) if stored[column])
        self._listed = ", ".join(f'"{column}"' for column in names)
        self._in_order = f'SELECT {self._listed} FROM "{name}" ORDER BY "{names[self._key]}"'
        self.rows: int = source.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0]

    def copy(self, work: Work) -> None:
        with self._target.cursor() as cursor, cursor.copy(f'COPY "{self.name}" ({self._listed}) FROM STDIN') as copy:
            for row in self._fitted_rows():
                copy.write_row(row)
                work.advance()
        for column in self._numbered:
            self._target.execute(
                f"""SELECT setval(pg_get_serial_sequence(%s, %s), greatest(max("{column}"), %s, 0) + 1, false)
                FROM "{self.name}" """,
                [f'"{self.name}"', column, last_id(self._source, self.name)],
            )

    def compare(self, work: Work) -> None:
        # SQLite orders text by its bytes.
        by_bytes = ' COLLATE "C"' if self.columns[self._key].kind in ("varchar", "text") else ""
        with self._target.cursor(name="comparing") as copies:
            copies.itersize = 1000
            copies.execute(self._in_order + by_bytes)
            for row, copied in zip_longest(self._fitted_rows(), copies):
                if row != copied and not (row and copied and all(map(Column.agree, self.columns, row, copied))):
                    raise MoveError(f"the copy of {self.name} differs {self._at(row or copied)}; please report this")
                work.advance()

    def _fitted_rows(self) -> Iterator[tuple[Any, ...]]:
        fits = [column.fit for column in self.columns]
        for row in self._source.execute(self._in_order):
            try:
                yield tuple([None if value is None else fit(value) for fit, value in zip(fits, row, strict=True)])
            except (TypeError, ValueError):
                raise self._misfit(row) from None

    def _misfit(self, row: tuple[Any, ...]) -> MoveError:
        for column, value in zip(self.columns, row, strict=True):
            try:
                if value is not None:
                    column.fit(value)
            except (TypeError, ValueError) as error:
                is_large = isinstance(error, TooLargeError)
                fault = error if is_large else f"is no {column.kind}"
                or_cut = ", or add --cut" if is_large and isinstance(value, str) else ""
                return MoveError(f"{self.name}.{column.name} {self._at(row)} {fault}; correct it in SQLite{or_cut}")
        raise AssertionError("every value fits")

    def _at(self, row: tuple[Any, ...]) -> str:
        key = row[self._key]
        # A key that is text may be a session's.
        return f"where {self.columns[self._key].name} is {key if isinstance(key, int) else f'{str(key)[:10]}…'}"
