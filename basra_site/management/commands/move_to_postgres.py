import signal
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.db import DataError, Error, IntegrityError, connection, transaction

from basra_site.config import environment
from basra_site.server.moving import MoveError, source, target
from basra_site.server.moving.move import Moved, move
from basra_site.server.process_locks import no_server
from basra_site.web.command import PlainCommand


class Command(PlainCommand):
    help = "Copy a stopped SQLite site, whole, into an empty PostgreSQL database; then compare the two, and audit it."

    def add_arguments(self, parser: CommandParser) -> None:
        # argparse would repeat the rest of a password that has a space in it.
        parser.add_argument("url", nargs="+", metavar="URL", help="like postgres://user:password@host/basra")
        parser.add_argument("--cut", action="store_true", help="cut off any text that is too long for its column")
        parser.add_argument("--no-audit", action="store_true", help="move a site whose audit is not clean")

    def handle(self, *args: Any, url: list[str], cut: bool, no_audit: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("this site is on PostgreSQL already; to move another, unset DATABASE_URL")
        if len(url) > 1:
            raise CommandError("give one URL; in a password, write a space as %20")
        config, path = environment.postgres("The URL", url[0].strip()), Path(connection.settings_dict["NAME"])
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            if not path.is_file():
                raise source.no_site(path)
            with no_server(), source.opened(path) as old:
                target.make_default(config)
                connection.ensure_connection()
                with connection.wrap_database_errors, no_server(), ExitStack() as undo:
                    target.check_is_fit()
                    # One transaction, so that even a process that is killed leaves the database empty.
                    with transaction.atomic():
                        moved = move(old, cut)
                        undo.callback(_empty_again)
                    self._tell(moved)
                    if not no_audit:
                        self._audit()
                    undo.pop_all()
        except MoveError as error:
            raise CommandError(error) from None
        except Error as error:
            raise CommandError(_explain(error)) from None
        self.stdout.write(f"Set DATABASE_URL={_without_password(url[0])} and start the site. {path} is as it was.")

    def _tell(self, moved: Moved) -> None:
        self.stdout.write(
            "\n".join([f"Copied and compared {moved.rows:,} rows in {moved.tables} tables.", *moved.notes])
        )

    def _audit(self) -> None:
        try:
            call_command("audit", stdout=self.stdout)
        except CommandError as error:
            raise CommandError(
                f"nothing is moved, since the audit failed ({error}); try basra audit --rebuild, or add --no-audit"
            ) from None


def _empty_again() -> None:
    """A second Ctrl-C must not leave them."""
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.SIG_IGN)
    # It may have been cut off in the middle of a query.
    connection.close()
    if tables := connection.introspection.table_names():
        target.run_on("DROP TABLE", tables)


def _explain(error: Error) -> str:
    if isinstance(error, DataError | IntegrityError) and (facts := getattr(error.__cause__, "diag", None)):
        # Other details quote the whole row, which may hold a password's hash or unseen cards.
        detail = f": {facts.message_detail}" if facts.sqlstate == "23503" else ""
        return f"PostgreSQL refuses a row ({facts.message_primary}{detail}); correct it in SQLite"
    cause = str(error).strip().partition("\n")[0]
    return f"PostgreSQL cannot be used ({cause}); check that it runs, the URL, and that the role owns the database"


def _without_password(url: str) -> str:
    parts = urlsplit(url)
    address, mark, query = url.replace(f":{parts.password}@", ":PASSWORD@", 1).partition("?")
    names = [option.partition("=")[0] for option in query.split("&")]
    shown = (f"{n}=PASSWORD" if "password" in n else one for n, one in zip(names, query.split("&"), strict=True))
    return address + mark + "&".join(shown)
