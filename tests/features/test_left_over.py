"""A removed feature's tables would keep deleted players, so they stop the site until the operator decides."""

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from basra_site.server import left_over


@pytest.fixture
def removed(transactional_db, mona):
    """Three features, of which `cups` refers to `teams`."""
    with connection.cursor() as cursor:
        for label, table in (("teams", "accounts_user"), ("cups", "teams_row"), ("notes", "accounts_user")):
            cursor.execute(f"CREATE TABLE {label}_row (id bigint PRIMARY KEY REFERENCES {table} (id))")
            cursor.execute(f"INSERT INTO {label}_row VALUES (%s)", [mona.pk])
            MigrationRecorder(connection).record_applied(label, "0001_initial")
    yield
    while labels := list(left_over.tables()):
        left_over.drop(labels[0])


def test_they_are_refused_and_kept_until_each_is_dropped(removed, capsys):
    with pytest.raises(ImproperlyConfigured, match=r"\(cups, notes, teams\).*basra migrate NAME zero"):
        call_command("migrate")
    with pytest.raises(CommandError, match="not installed"):
        call_command("migrate", "teams", "zero", "--plan")
    assert len(left_over.tables()) == 3

    call_command("migrate", "teams", "zero", "--no-copy")
    assert capsys.readouterr().out == "Dropped the tables of teams, cups.\n"
    with pytest.raises(ImproperlyConfigured, match=r"\(notes\)"):
        call_command("migrate")
    call_command("migrate", "notes", "zero", "--no-copy")
    call_command("migrate", verbosity=0)
    assert not {"teams_row", "cups_row", "notes_row"} & set(connection.introspection.table_names())
    assert not MigrationRecorder(connection).migration_qs.filter(app__in=["teams", "cups", "notes"])
