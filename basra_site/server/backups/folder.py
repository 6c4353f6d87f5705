"""This site's backups in BASRA_BACKUP_DIR, and which of them the schedule keeps."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from basra_site.web.dates import month_of, site_date, week_of

from . import seal
from .errors import DamagedError
from .taking import stamp

DAILY = "daily"
# The newest of each of the last so many days, weeks and months that have one, so no outage can use them up.
SCHEDULE: tuple[tuple[int, Callable[[datetime], date]], ...] = (
    (7, site_date),
    (4, lambda moment: week_of(site_date(moment))),
    (6, month_of),
)
# The copy before a restore is never deleted: it may be the only one of its last hours.
LATEST_KEPT = {"before-migration": 3, "before-upgrade": 3}


class Backup(NamedTuple):
    path: Path
    # Empty if someone chose the file's name.
    label: str
    made_at: datetime
    size: int


def backups_of(site: str, now: datetime) -> list[Backup]:
    """The newest first. Those that a wrong clock dated after today are left out, so they displace none."""
    found = []
    with suppress(OSError):
        for path in settings.BACKUP_DIR.iterdir():
            with suppress(OSError, DamagedError):
                sealed = seal.read(path) if path.is_file() and not path.name.startswith(".") else None
                if sealed and sealed.site == site and site_date(sealed.made_at) <= site_date(now):
                    label = sealed.label if path.stem == f"{sealed.label}-{stamp(sealed.made_at)}" else ""
                    found.append(Backup(path, label, sealed.made_at, path.stat().st_size))
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def labelled(label: str, backups: list[Backup]) -> list[Backup]:
    return [backup for backup in backups if backup.label == label]


def surplus(backups: list[Backup]) -> list[Backup]:
    dailies, kept = labelled(DAILY, backups), set()
    for count, period_of in SCHEDULE:
        newest: dict[date, Backup] = {}
        for backup in dailies:
            newest.setdefault(period_of(backup.made_at), backup)
        kept.update(list(newest.values())[:count])
    older = [backup for label, count in LATEST_KEPT.items() for backup in labelled(label, backups)[count:]]
    return [backup for backup in dailies if backup not in kept] + older
