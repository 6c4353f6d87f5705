import re
import signal
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from basra_site.server.backups import daily, folder, taking
from basra_site.server.backups.errors import BackupError
from basra_site.server.process_locks import sole_copier
from basra_site.web.command import SiteCommand

BY_HAND = "basra"


class Command(SiteCommand):
    help = "Take a consistent copy of the database and the secret key, while the site runs or not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", nargs="?", help="a new file, or a folder; by default BASRA_BACKUP_DIR")
        parser.add_argument("--label", default=BY_HAND, help="what the file's name begins with")
        parser.add_argument(
            "--daily", action="store_true", help="do what the server does: take the day's if it is due, prune and send"
        )

    def run_from_argv(self, argv: list[str]) -> None:
        # So that a backup which is stopped removes its unfinished file, and ends pg_dump or rclone.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        super().run_from_argv(argv)

    def handle(self, *args: Any, target: str | None, label: str, **options: Any) -> None:
        if options["daily"] and (target or label != BY_HAND):
            raise CommandError("--daily goes with no target or --label; it writes to BASRA_BACKUP_DIR")
        if label == folder.DAILY or not re.fullmatch(r"\w[\w-]{0,49}", label):
            raise CommandError(f"--label is {label!r}; use up to 50 letters, digits and hyphens, other than daily")
        try:
            if options["daily"]:
                daily.run(timezone.now(), self.stdout.write)
            else:
                self.stdout.write(str(_take(target, label)))
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{error.filename} cannot be written ({error.strerror})") from None


def _take(target: str | None, label: str) -> Path:
    with sole_copier():
        now, path = timezone.now(), Path(target).expanduser() if target else settings.BACKUP_DIR
        if not target or target.endswith("/") or path.is_dir():
            path /= taking.dated_name(label, now)
        if path.exists():
            raise CommandError(f"{path} exists already; name a new file, or a folder")
        return taking.take(label, now, path)
