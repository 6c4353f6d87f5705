"""Compares the migrations of a database, or of a backup, with those of this version."""

from collections.abc import Collection

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

# Each is an app's label and a migration's name.
Applied = Collection[tuple[str, str]]


def newer(applied: Applied) -> list[str]:
    """Those that an installed app does not have yet."""
    shipped = MigrationLoader(None).disk_migrations
    known = {*shipped, *(tuple(old) for migration in shipped.values() for old in migration.replaces)}
    return sorted(f"{app}.{name}" for app, name in applied if app in apps.app_configs and (app, name) not in known)


def of_removed_features(applied: Applied, tables: Collection[str]) -> list[str]:
    """A removed feature that left no table does no harm, and is not listed."""
    return sorted(
        f"{app}.{name}"
        for app, name in applied
        if app not in apps.app_configs and any(table.startswith(f"{app}_") for table in tables)
    )


def is_up_to_date(applied: Applied) -> bool:
    return set(MigrationLoader(None).graph.nodes) <= set(applied)


def refuse_newer_database() -> None:
    """An older version would write rows that a newer schema does not expect, and erase nothing from its new tables."""
    if found := newer(MigrationRecorder(connection).applied_migrations()):
        raise ImproperlyConfigured(
            f"A newer version of Basra has migrated this database ({found[-1]}); install that version again, or"
            " bring back a backup from before the upgrade with basra restore."
        )
