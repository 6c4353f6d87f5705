from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.server import backups
from basra_site.web.command import SiteCommand


class Command(SiteCommand):
    help = "Take a consistent copy of the database, while the site runs or not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", nargs="?", help="a new file, or a folder; by default backups/ in the data folder")

    def handle(self, *args: Any, target: str | None, **options: Any) -> None:
        path = Path(target).expanduser() if target else backups.usual_folder()
        if not target or target.endswith("/") or path.is_dir():
            path /= backups.dated_name("basra")
        if path.exists():
            raise CommandError(f"{path} exists already; name a new file, or a folder")
        try:
            backups.copy_database(path)
        except backups.BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(str(path))
