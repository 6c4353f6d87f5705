import os
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import Error, connection
from django.utils import timezone

from basra_site.config import environment
from basra_site.server.backups import restoring
from basra_site.server.backups.errors import BackupError
from basra_site.web.command import PlainCommand, unusable_database
from basra_site.web.dates import site_time


class Command(PlainCommand):
    help = "Check a backup and put it in place, keeping what it replaces. The site must be stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a backup, from this machine or another")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if sys.platform != "win32" and os.geteuid() == 0 and settings.DATA_DIR.stat().st_uid != 0:
            raise CommandError(f"run this as the owner of {settings.DATA_DIR}, or the site could not open the result")
        try:
            with connection.wrap_database_errors:
                done = restoring.restore(Path(file).expanduser(), timezone.now())
        except BackupError as error:
            raise CommandError(error) from None
        except Error as error:
            raise unusable_database(error) from None
        made = f" of {site_time(done.sealed.made_at).isoformat(' ', 'minutes')}" if done.sealed else ""
        matches = f"{done.contents.matches:,} {'match' if done.contents.matches == 1 else 'matches'}"
        self.stdout.write(f"Restored the backup{made}, with {matches}.")
        if done.kept:
            self.stdout.write(f"What it replaced is kept in {done.kept}")
        if not done.sealed:
            self.stdout.write("It holds no secret key. Unless this site has the same one, players must sign in again.")
        elif environment.text("BASRA_SECRET_KEY") not in ("", done.sealed.secret_key):
            self.stdout.write(
                f"BASRA_SECRET_KEY overrides the backup's key, which is now in {settings.DATA_DIR / 'secret-key'}."
                " Unset it or set it to that key, or players must sign in again."
            )
