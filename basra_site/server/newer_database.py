"""An older version would write rows that a newer schema does not expect, and erase nothing from its new tables."""

from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.loader import MigrationLoader


def refuse() -> None:
    loader = MigrationLoader(connection)
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    unknown = loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed
    if newer := sorted(f"{app}.{name}" for app, name in unknown if app in loader.migrated_apps):
        raise ImproperlyConfigured(
            f"A newer version of Basra has migrated this database ({newer[-1]}); install that version again, or"
            " bring back a backup from before the upgrade with basra restore."
        )
