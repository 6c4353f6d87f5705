"""The base of our management commands."""

import sys
from typing import Any, NoReturn

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error, connection


class PlainCommand(BaseCommand):
    """Answers bad input with one line on standard error, and no usage text or traceback."""

    requires_system_checks: list[str] | tuple[str, ...] = []

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def refuse(message: str) -> NoReturn:
            if not parser.called_from_command_line:
                raise CommandError(message)
            print(f"{parser.prog}: error: {message}", file=sys.stderr)
            sys.exit(2)

        parser.error = refuse  # type: ignore[method-assign]
        return parser


class SiteCommand(PlainCommand):
    """A command that needs a site's database, and says so in one line if it has none to use."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if "games_match" not in connection.introspection.table_names():
                name = connection.settings_dict["NAME"]
                raise CommandError(f"{name} holds no site; set BASRA_DATA_DIR or DATABASE_URL as the server has them")
            return super().execute(*args, **options)
        except Error as error:
            raise unusable_database(error) from None


def unusable_database(error: Exception) -> ImproperlyConfigured:
    cause = str(error).partition("\n")[0]
    if connection.vendor == "postgresql":
        return ImproperlyConfigured(f"PostgreSQL cannot be used ({cause}); start it, or correct DATABASE_URL.")
    return ImproperlyConfigured(
        f"{connection.settings_dict['NAME']} cannot be used ({cause}); check the disk's space and the file's"
        " permissions, or restore a backup."
    )
