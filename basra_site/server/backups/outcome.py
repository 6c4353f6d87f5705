"""How the daily backup last went. It is kept beside the database, so that it outlasts a restore or a damaged one."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings

from . import disk


@dataclass
class Outcome:
    failure: str = ""
    failure_to_send: str = ""
    # The `Cause` of each.
    cause: str = ""
    cause_to_send: str = ""
    # The latest backup that was read back whole from `sent_to`.
    sent: str = ""
    sent_to: str = ""
    # Pruned here, and not yet there.
    to_delete: list[str] = field(default_factory=list)

    @classmethod
    def load(cls) -> "Outcome":
        try:
            return cls(**json.loads(_path().read_text()))
        except (OSError, TypeError, ValueError):
            return cls()

    def save(self) -> None:
        # On a full disk the log still has the cause, and the admin warns of the disk itself.
        with suppress(OSError):
            unfinished = _path().with_suffix(".unfinished")
            unfinished.write_text(json.dumps(asdict(self)))
            disk.put_in_place(unfinished, _path())

    def last_sent(self) -> str:
        return self.sent if self.sent_to == settings.BACKUP_REMOTE else ""


def _path() -> Path:
    return Path(settings.DATA_DIR, "last-backup.json")
