"""What opening a backup finds in it."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.migrations.recorder import MigrationRecorder


@dataclass(frozen=True)
class Contents:
    tables: set[str]
    # The app, the name and when it was applied.
    migrations: list[tuple[str, str, str]]
    matches: int
    schema: str = ""

    @property
    def applied(self) -> set[tuple[str, str]]:
        return {(app, name) for app, name, _ in self.migrations}

    @property
    def site(self) -> str:
        return _site_born([datetime.fromisoformat(applied) for _, _, applied in self.migrations])


def this_site() -> str:
    return _site_born(list(MigrationRecorder.Migration.objects.values_list("applied", flat=True).order_by("id")[:1]))


def _site_born(applied: list[datetime]) -> str:
    """A site is known by the moment of its first migration. A restore keeps that, and an empty new site has its own,
    even with the same folder and key."""
    if not applied:
        return ""
    # SQLite stores UTC with no offset.
    first = applied[0] if applied[0].tzinfo else applied[0].replace(tzinfo=UTC)
    return hashlib.sha256(first.astimezone(UTC).isoformat().encode()).hexdigest()[:12]
