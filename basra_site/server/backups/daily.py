"""The day's work: take a backup, prune the old ones, and send them away. Each step does only what is still due."""

from collections.abc import Callable
from datetime import datetime

from django.conf import settings
from filelock import FileLock

from basra_site.server.process_locks import sole_copier
from basra_site.web.dates import site_date

from . import folder, sending, taking
from .contents import this_site
from .errors import BackupError, Cause
from .outcome import Outcome

Say = Callable[[str], object]


def is_due(site: str, now: datetime) -> bool:
    outcome, today = Outcome.load(), _todays(site, now)
    if not today or outcome.failure or taking.unfinished_in(settings.BACKUP_DIR):
        return True
    return _is_unsent(today, outcome)


def run(now: datetime, say: Say) -> None:
    # Sending can take long, so it holds only this lock, for which no restore or migration waits.
    with FileLock(settings.DATA_DIR / "daily-backup.lock"):
        site, outcome = this_site(), Outcome.load()
        try:
            with sole_copier():
                _take_and_prune(site, now, outcome, say)
            outcome.save()
            _send(site, now, outcome, say)
        finally:
            outcome.save()


def _todays(site: str, now: datetime) -> folder.Backup | None:
    dailies = folder.labelled(folder.DAILY, folder.backups_of(site, now))
    return dailies[0] if dailies and site_date(dailies[0].made_at) == site_date(now) else None


def _is_unsent(today: folder.Backup, outcome: Outcome) -> bool:
    return bool(settings.BACKUP_REMOTE and (outcome.failure_to_send or outcome.last_sent() != today.path.name))


def _take_and_prune(site: str, now: datetime, outcome: Outcome, say: Say) -> None:
    taking.sweep(settings.BACKUP_DIR)
    try:
        if not _todays(site, now):
            say(f"Backed up to {taking.take(folder.DAILY, now)}")
        for backup in folder.surplus(folder.backups_of(site, now)):
            try:
                backup.path.unlink(missing_ok=True)
            except OSError as error:
                raise BackupError(f"{backup.path} cannot be deleted ({error.strerror})", Cause.UNWRITABLE) from None
            if settings.BACKUP_REMOTE and backup.label == folder.DAILY:
                outcome.to_delete.append(backup.path.name)
    except BackupError as error:
        outcome.failure, outcome.cause = str(error), error.cause
        raise
    outcome.failure = ""


def _send(site: str, now: datetime, outcome: Outcome, say: Say) -> None:
    if not (today := _todays(site, now)) or not _is_unsent(today, outcome):
        return
    newest, *older = (backup.path.name for backup in folder.labelled(folder.DAILY, folder.backups_of(site, now)))
    try:
        sending.send(newest, older)
    except BackupError as error:
        outcome.failure_to_send, outcome.cause_to_send = str(error), error.cause
        raise BackupError(f"{newest} was not sent to {settings.BACKUP_REMOTE} ({error})") from None
    outcome.failure_to_send, outcome.sent, outcome.sent_to = "", newest, settings.BACKUP_REMOTE
    say(f"Sent {newest} to {settings.BACKUP_REMOTE}")
    try:
        sending.delete(outcome.to_delete)
        outcome.to_delete = []
    except BackupError as error:
        # Storage that refuses deletions is a wise choice, and no failure.
        say(f"Old backups stay in {settings.BACKUP_REMOTE} ({error})")
