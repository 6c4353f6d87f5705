"""What is left to do for accounts once a backup has been restored."""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from . import deletion_log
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
    # `basra restore` has only marked those that the replaced database knew to be deleted.
    deleted = set(
        User.objects.exclude(deleted_at=None).exclude(username__startswith="deleted.").values_list("pk", flat=True)
    )
    if restored := last_restore():
        _skip_lost_ids(restored)
        logged, living = deletion_log.entries(), User.objects.filter(deleted_at=None, guest_name="")
        deleted |= {
            pk for pk, joined in living.values_list("pk", "date_joined") if deletion_log.entry(pk, joined) in logged
        }
    for pk in sorted(deleted):
        delete_account(User.objects.get(pk=pk))


def _skip_lost_ids(restored: datetime) -> None:
    """Browsers and the operator's open pages still hold the ids of accounts that the backup lacks. Their number may be
    unknown, but no site gains one every second."""
    with connection.cursor() as cursor:
        cursor.execute(_RAISE_LAST_ID[connection.vendor], {"id": int((restored - _IDS_COUNT_FROM).total_seconds())})
