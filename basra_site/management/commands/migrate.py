from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from basra_site.server import backups
from basra_site.server.process_locks import sole_migrator


class Command(migrate.Command):
    """Django's command, but it backs up an existing database first, and runs in one process at a time."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-copy", action="store_true", help="Do not back up the database first.")

    def handle(self, *args: Any, no_copy: bool, **options: Any) -> None:
        connection.ensure_connection()
        if not no_copy:
            pre_migrate.connect(self._copy_aside)
        try:
            with sole_migrator():
                super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._copy_aside)

    def _copy_aside(self, plan: list[Any], **_: Any) -> None:
        # The signal comes once for each app.
        pre_migrate.disconnect(self._copy_aside)
        if not plan or not MigrationRecorder(connection).applied_migrations():
            return
        path = backups.usual_folder() / backups.dated_name("before-migration")
        try:
            backups.copy_database(path)
        except backups.BackupError as error:
            raise CommandError(
                f"the database must be copied before it is migrated, but {error}; fix that, or take a copy"
                " yourself and run basra migrate --no-copy"
            ) from None
        self.stdout.write(f"Copied the database to {path} before migrating it.")
