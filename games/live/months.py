"""Closes each month's board once the month is over."""

import asyncio

from django.db import connection
from django.utils import timezone

from games.services.ratings.months import close_next_month

from .tasks import periodic


@periodic(300)
async def close_months() -> None:
    # On a thread of its own, since moves would queue behind it on the database's.
    while await asyncio.to_thread(_close_one):
        pass


def _close_one() -> bool:
    try:
        return close_next_month(timezone.now())
    finally:
        connection.close()
