"""What the admin's front page says about backups."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from . import disk, folder
from .contents import this_site
from .errors import Cause
from .outcome import Outcome

# A day, which can have 25 hours, and time for the work and its retries.
OLD_AFTER = timedelta(hours=30)
# A disk is nearly full with less than this free, or than a fifth of a smaller one.
LOW_SPACE = 2000 * disk.MB


class Concern(NamedTuple):
    kind: str
    text: str
    # A path, a setting or a line of the log, which are the same in every language.
    detail: str = ""
    cause: str = ""


class Health(NamedTuple):
    last: folder.Backup | None
    sent: folder.Backup | None
    concerns: list[Concern]


def health(now: datetime) -> Health:
    backups, outcome = folder.backups_of(this_site(), now), Outcome.load()
    last = backups[0] if backups else None
    sent = next((backup for backup in backups if backup.path.name == outcome.last_sent()), None)
    concerns = [*_of_taking(last, outcome, now), *_of_disks(last.size if last else 0), *_of_sending(sent, outcome, now)]
    return Health(last, sent, concerns)


def _in_words(cause: str) -> str:
    return str(dict(Cause.choices).get(cause, ""))


def _of_taking(last: folder.Backup | None, outcome: Outcome, now: datetime) -> Iterator[Concern]:
    if not settings.DAILY_BACKUPS:
        yield Concern("off", _("Daily backups are turned off."), "BASRA_DAILY_BACKUPS=off")
    elif outcome.failure:
        yield Concern(
            "failing", _("The daily backup failed. The site will try again."), outcome.failure, _in_words(outcome.cause)
        )
    if not last:
        yield Concern("none", _("This site has no backup yet."))
    elif now - last.made_at > OLD_AFTER:
        yield Concern("old", _("The last good backup is more than a day old."))


def _of_disks(backup_size: int) -> Iterator[Concern]:
    seen = set()
    for path in (settings.BACKUP_DIR, settings.DATA_DIR):
        with suppress(OSError):
            usage, device = shutil.disk_usage(path), path.stat().st_dev
            is_low = usage.free < min(LOW_SPACE, usage.total // 5)
            is_low |= path == settings.BACKUP_DIR and disk.room_in(path) < 2 * backup_size
            if is_low and device not in seen:
                text = _("The disk is nearly full: %(free)s is free.") % {"free": filesizeformat(usage.free)}
                yield Concern("disk", text, str(path))
            seen.add(device)


def _of_sending(sent: folder.Backup | None, outcome: Outcome, now: datetime) -> Iterator[Concern]:
    if not settings.BACKUP_REMOTE:
        text = _("No copy leaves this machine, so losing it would lose the backups too. Name a place for them in:")
        yield Concern("not-sent", text, "BASRA_BACKUP_REMOTE")
    elif outcome.failure_to_send:
        text = _("The last backup could not be sent off this machine. The site will try again.")
        yield Concern("sending-fails", text, outcome.failure_to_send, _in_words(outcome.cause_to_send))
    elif not sent or now - sent.made_at > OLD_AFTER:
        yield Concern("not-sent", _("No recent backup has left this machine."), settings.BACKUP_REMOTE)
