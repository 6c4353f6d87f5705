"""What a restore must not undo: deletions, the end of any way into an account, and what features declare.

It is SQL that suits both databases and every release's tables, because a backup is put in place whole or not at all,
and is not migrated: the installer restores one to go back to an older version.
"""

from collections.abc import Collection

from . import later_rows
from .contents import Contents

_READING = [
    "CREATE TEMP TABLE later_site AS SELECT min(applied) AS born FROM django_migrations",
    "CREATE TEMP TABLE later_users AS SELECT * FROM accounts_user",
    "CREATE TEMP TABLE later_sessions AS SELECT session_key FROM django_session",
    "CREATE INDEX later_ids ON later_users (id)",
    "CREATE INDEX later_keys ON later_sessions (session_key)",
]

_IS_SAME_SITE = "(SELECT born FROM later_site) = (SELECT min(applied) FROM django_migrations)"
_LATER = "FROM later_users later WHERE later.id = accounts_user.id"
_IS_SAME_ACCOUNT = "later.date_joined = accounts_user.date_joined"
# A guest who signs up keeps their id, and gets a new date.
_WAS_GUEST = "accounts_user.username LIKE 'guest.%'"

# `accounts.restores.finish` erases them.
_MARK_DELETED = f"""
UPDATE accounts_user SET (is_active, deleted_at) = (SELECT later.is_active, later.deleted_at {_LATER})
WHERE deleted_at IS NULL AND {_IS_SAME_SITE}
AND EXISTS (SELECT 1 {_LATER} AND later.deleted_at IS NOT NULL AND ({_IS_SAME_ACCOUNT} OR {_WAS_GUEST}))
"""
_END_SESSIONS = f"""
DELETE FROM django_session WHERE {_IS_SAME_SITE}
AND NOT EXISTS (SELECT 1 FROM later_sessions later WHERE later.session_key = django_session.session_key)
"""
_DROP_OWNERS = """
DELETE FROM accounts_sessionowner WHERE NOT EXISTS (SELECT 1 FROM django_session WHERE session_key = session_id)
"""


def reading(tables: Collection[str]) -> list[str]:
    """To run on the database that is being replaced, which has these tables."""
    return [*_READING, *later_rows.reading(tables)]


def statements(backup: Contents, tables_read: Collection[str], is_ancestor: bool) -> list[str]:
    """To run on the backup. `tables_read` is empty unless `reading` has worked.

    A deletion is final wherever it is found. The rest is newer only in a database that has grown from this backup.
    """
    found = ["DELETE FROM accounts_operatorlink"] if "accounts_operatorlink" in backup.tables else []
    if tables_read:
        found.append(_MARK_DELETED)
    if tables_read and is_ancestor:
        found += [_keep_credentials(backup), _END_SESSIONS]
        if "accounts_sessionowner" in backup.tables:
            found.append(_DROP_OWNERS)
        found += later_rows.keeping(tables_read, backup.tables, _IS_SAME_SITE)
    return found


def _keep_credentials(backup: Contents) -> str:
    values = {"password": "later.password", "email": "later.email"}
    values |= {right: f"later.{right} AND accounts_user.{right}" for right in ("is_staff", "is_superuser")}
    if ("accounts", "0002_name_shape_and_session_epoch") in backup.applied:
        values["session_epoch"] = "later.session_epoch"
    return (
        f"UPDATE accounts_user SET ({', '.join(values)}) = (SELECT {', '.join(values.values())} {_LATER})"
        f" WHERE deleted_at IS NULL AND EXISTS (SELECT 1 {_LATER} AND {_IS_SAME_ACCOUNT})"
    )
