import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from basra_site.server.backups import taking
from basra_site.server.backups.errors import BackupError
from basra_site.server.process_locks import sole_copier
from basra_site.web.command import SiteCommand


class Command(SiteCommand):
    help = "Take a consistent copy of the database and the secret key, while the site runs or not."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", nargs="?", help="a new file, or a folder; by default BASRA_BACKUP_DIR")
        parser.add_argument("--label", default="basra", help="what the file's name begins with")

    def handle(self, *args: Any, target: str | None, label: str, **options: Any) -> None:
        if not re.fullmatch(r"\w[\w-]{0,49}", label):
            raise CommandError(f"--label is {label!r}; use up to 50 letters, digits and hyphens")
        try:
            with sole_copier():
                now, path = timezone.now(), Path(target).expanduser() if target else settings.BACKUP_DIR
                if not target or target.endswith("/") or path.is_dir():
                    path /= taking.dated_name(label, now)
                if path.exists():
                    raise CommandError(f"{path} exists already; name a new file, or a folder")
                taking.take(label, now, path)
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{error.filename} cannot be written ({error.strerror})") from None
        self.stdout.write(str(path))
