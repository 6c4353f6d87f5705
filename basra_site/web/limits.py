"""The stated limits on counts and rates. `BASRA_RATE_LIMITS=off` lifts them, but not those on size."""

import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int


NEW_TABLES = Rate("new-tables", 60, 600)
PHRASES = Rate("phrases", 4, 20)
UPLOADS = Rate("uploads", 30, 600)
EXPORTS = Rate("exports", 10, 3600)
ANALYSES = Rate("analyses", 20, 3600)
# Hints and "try again" grades, each of which costs a search.
SEARCHES = Rate("searches", 30, 60)
# Reviews, records, profiles and searches: whole pages, and the parts that htmx fetches, such as a review's steps.
COSTLY_PAGES = Rate("costly-pages", 90, 60)
COSTLY_PARTS = Rate("costly-parts", 1200, 60)

OPEN_TABLES = 25
SOCKETS_PER_USER = 20
# Of visitors who are not signed in, on each process. A whole club may watch from one address.
SOCKETS_PER_ADDRESS = 300
# Sockets that are still connecting, on each process. This limit protects the server, so it is never lifted.
SOCKETS_CONNECTING = 2500
# A longer message gets a notice, and one past FRAME_BYTES closes its socket unread.
MESSAGE_BYTES, FRAME_BYTES = 4096, 64 * 1024
# Room for a record of 1 MB pasted into a form, whose encoding triples it.
BODY_BYTES = 4 * 1024 * 1024
# A socket may send this many messages at once, and then this many a second.
MESSAGE_BURST, MESSAGES_A_SECOND = 200, 40


def allow(rate: Rate, who: object) -> bool:
    """Count one use, and say whether it is within the rate. Processes share the counts through the cache."""
    if not settings.RATE_LIMITS:
        return True
    key = f"rate:{rate.name}:{who}:{int(time.time()) // rate.seconds}"
    if cache.add(key, 1, rate.seconds):
        return True
    try:
        return cache.incr(key) <= rate.most
    except ValueError:
        # The count expired between the two calls.
        return True


def reached(count: int, most: int) -> bool:
    return settings.RATE_LIMITS and count >= most
