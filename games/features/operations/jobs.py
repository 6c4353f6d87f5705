"""What every server process repeats."""

import asyncio

from django.db import connection
from django.utils import timezone

from games.live.database import in_database
from games.live.tasks import periodic

from . import announcements, days

READ_ANNOUNCEMENTS_SECONDS = 5
COUNT_DAYS_SECONDS = 3600


@periodic(READ_ANNOUNCEMENTS_SECONDS)
async def _read_announcements() -> None:
    await in_database(announcements.refresh, timezone.now())


@periodic(COUNT_DAYS_SECONDS)
async def _count_days() -> None:
    # The first count reads every match, so it stays off the thread that plays moves.
    await asyncio.to_thread(_count_days_and_disconnect)


def _count_days_and_disconnect() -> None:
    try:
        days.store_ended_days(timezone.now())
    finally:
        connection.close()
