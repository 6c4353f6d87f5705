from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.utils import timezone

from basra_site.server import left_over, versions
from basra_site.server.backups import restoring, taking
from basra_site.server.backups.errors import BackupError
from basra_site.server.migration_steps import Steps
from basra_site.server.process_locks import sole_copier, sole_migrator


def _applies_nothing(options: dict[str, Any]) -> bool:
    return any(options[name] for name in ("plan", "check_unapplied", "fake", "prune"))


class Command(migrate.Command):
    """Django's command, but it backs up an existing database first, and runs in one process at a time.

    Every start runs it, so it is also what refuses a removed feature's tables, and what drops them. It also
    finishes the restore of an older version's backup.
    """

    # A start says nothing but the steps of an upgrade.
    stealth_options = ("starting",)

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-copy", action="store_true", help="Do not back up the database first.")

    def handle(self, *args: Any, no_copy: bool, **options: Any) -> None:
        connection.ensure_connection()
        if not no_copy:
            pre_migrate.connect(self._copy_aside)
        try:
            with sole_migrator():
                if not options["prune"]:
                    versions.refuse_newer_database()
                if options["migration_name"] == "zero" and options["app_label"] in left_over.tables():
                    self._drop_left_over(no_copy, options)
                    return
                if not options["app_label"]:
                    left_over.refuse_any()
                is_verbose = options["verbosity"] > 0
                with Steps(self._say, is_verbose or options.get("starting", False), is_verbose) as self._steps:
                    super().handle(*args, **options)
                if not (options["app_label"] or _applies_nothing(options)):
                    restoring.finish()
        finally:
            pre_migrate.disconnect(self._copy_aside)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        self._steps.tell(action, migration, fake)

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()

    def _drop_left_over(self, no_copy: bool, options: dict[str, Any]) -> None:
        if _applies_nothing(options):
            raise CommandError(f"{options['app_label']} is not installed, so only --no-copy goes with zero")
        if not no_copy:
            self._copy()
        self.stdout.write(f"Dropped the tables of {', '.join(left_over.drop(options['app_label']))}.")

    def _copy_aside(self, plan: list[Any], **_: Any) -> None:
        # The signal comes once for each app.
        pre_migrate.disconnect(self._copy_aside)
        if plan and MigrationRecorder(connection).applied_migrations():
            self._copy()

    def _copy(self) -> None:
        try:
            with sole_copier():
                path = taking.take("before-migration", timezone.now())
        except BackupError as error:
            raise CommandError(
                f"the database must be copied before it is migrated, but {error}; fix that, or take a copy"
                " yourself and run basra migrate --no-copy"
            ) from None
        self.stdout.write(f"Copied the database to {path} before migrating it.")
