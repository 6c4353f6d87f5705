"""The PostgreSQL database that a site moves to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections

from basra_site.web.progress import track

from . import MoveError

_ANY_RELATION = """
SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
WHERE nspname = ANY(current_schemas(false)) AND relkind IN ('r', 'p', 'v', 'm', 'f', 'S')
AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
ORDER BY relname LIMIT 1
"""
_FOREIGN_KEYS = """
SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(c.oid)
FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace WHERE contype = 'f' AND nspname = current_schema()
"""


def make_default(config: dict[str, Any]) -> None:
    """For the rest of this process, since migrations and the audit use only the default database."""
    connection.close()
    connections.settings.update(connections.configure_settings({DEFAULT_DB_ALIAS: config}))
    del connections[DEFAULT_DB_ALIAS]


def check_is_fit() -> None:
    name = connection.settings_dict["NAME"]
    with connection.cursor() as cursor:
        cursor.execute(_ANY_RELATION)
        if found := cursor.fetchone():
            raise MoveError(f"the database {name} is not empty, since it has {found[0]}; name an empty one")
        cursor.execute("SHOW server_encoding")
        if (encoding := cursor.fetchone()[0]) != "UTF8":
            raise MoveError(
                f"the database {name} is in {encoding}; make one with createdb --encoding UTF8 --template template0"
            )
        # Limits that suit a site's requests would end a move. With fewer digits, numbers would not compare equal.
        cursor.execute(
            "SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0; SET extra_float_digits = 3"
        )


@contextmanager
def without_foreign_keys() -> Iterator[None]:
    """In a transaction. A key that is added checks its table in one join; one that stays would queue every row."""
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(_FOREIGN_KEYS)
        keys = cursor.fetchall()
        for table, name, _ in keys:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
        yield
        for table, name, definition in track(keys, "Checking references"):
            cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")


def run_on(statement: str, tables: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"{statement} {', '.join(map(connection.ops.quote_name, tables))}")
