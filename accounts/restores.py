"""What is left to do for accounts once a backup has been restored."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from .deletion import delete_account
from .models import User

_IDS_COUNT_FROM = datetime(2026, 1, 1, tzinfo=UTC)
_RAISE_LAST_ID = {
    "sqlite": "UPDATE sqlite_sequence SET seq = %(id)s WHERE name = 'accounts_user' AND seq < %(id)s",
    "postgresql": (
        "SELECT setval(ids, %(id)s) FROM pg_get_serial_sequence('accounts_user', 'id') ids WHERE nextval(ids) < %(id)s"
    ),
}


def time_file() -> Path:
    """Not a column, since a backup may be older than any column."""
    return Path(settings.DATA_DIR, "restored-at")


def last_restore() -> datetime | None:
    try:
        return datetime.fromisoformat(time_file().read_text())
    except (OSError, ValueError):
        return None


def finish() -> None:
    """Needs a database with every migration. Calling it again does no harm."""
    if restored := last_restore():
        # Browsers and the operator's open pages still hold the ids of accounts that the backup lacks. Nobody may know
        # how many there were, but no site gains one a second.
        with connection.cursor() as cursor:
            cursor.execute(_RAISE_LAST_ID[connection.vendor], {"id": int((restored - _IDS_COUNT_FROM).total_seconds())})
    # A restore only marks the accounts that were deleted since its backup.
    for user in User.objects.exclude(deleted_at=None).exclude(username__startswith="deleted.").order_by("pk"):
        delete_account(user)
