"""The tables of features that have been removed. Nothing says what is in them, so no deletion could erase it."""

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder


def tables() -> dict[str, list[str]]:
    """For each app that was migrated here and is no longer installed, the tables that it still has."""
    removed = {label for label, _ in MigrationRecorder(connection).applied_migrations()} - apps.app_configs.keys()
    unknown = set(connection.introspection.table_names()) - set(connection.introspection.django_table_names())
    found = {label: sorted(name for name in unknown if name.startswith(f"{label}_")) for label in sorted(removed)}
    return {label: names for label, names in found.items() if names}


def refuse_any() -> None:
    if labels := list(tables()):
        raise ImproperlyConfigured(
            f"The database has tables of features that are not installed ({', '.join(labels)}), and deleted players"
            " would stay in them; put each back in INSTALLED_APPS, or drop its tables with basra migrate NAME zero."
        )


def drop(label: str) -> list[str]:
    """As Django would, it also drops the removed features that refer to this one. Gives the labels of all."""
    left = tables()
    labels = [label]
    with connection.cursor() as cursor:
        refers_to = {
            other: {
                relation[1]
                for name in names
                for relation in connection.introspection.get_relations(cursor, name).values()
            }
            for other, names in left.items()
        }
    for going in labels:
        labels += [other for other in left if other not in labels and refers_to[other].intersection(left[going])]
    with connection.schema_editor() as editor:
        for name in (name for going in labels for name in left[going]):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
        # So a feature that returns makes its tables anew.
        MigrationRecorder(connection).migration_qs.filter(app__in=labels).delete()
    return labels
