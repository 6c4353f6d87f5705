"""Reminders of slow turns, and clearing old news."""

from django.utils import timezone

from games.live.database import in_database
from games.live.tasks import periodic

from . import tracking


@periodic(30)
async def _remind_and_clear() -> None:
    await in_database(tracking.remind, timezone.now())
    await in_database(tracking.clear_old_news, timezone.now())
