"""The base of our management commands."""

import sys
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser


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
