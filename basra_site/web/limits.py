"""The stated limits on counts and rates. `BASRA_RATE_LIMITS=off` lifts them, but not those on size."""

import time
from contextlib import suppress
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
SPREADSHEETS = Rate("spreadsheets", 30, 3600)
# In moves. It has room for the longest record.
ANALYSES = Rate("analysed-moves", 15_000, 3600)
# Hints and "try again" grades, each of which costs a search.
SEARCHES = Rate("searches", 30, 60)
# Reviews, records, profiles and searches: whole pages, and the parts that htmx fetches, such as a review's steps.
COSTLY_PAGES = Rate("costly-pages", 90, 60)
COSTLY_PARTS = Rate("costly-parts", 1200, 60)
# Of results and moments, cached or not.
PICTURES = Rate("pictures", 60, 60)

OPEN_TABLES = 25
# That a guest may have waiting or in play.
TABLES_OF_A_GUEST = 5
SOCKETS_PER_USER = 20
# Of visitors who are not signed in, on each process. A whole club may watch from one address.
SOCKETS_PER_ADDRESS = 300
# Sockets that are still connecting, on each process. This limit protects the server, so it is never lifted.
SOCKETS_CONNECTING = 2500
# A longer message gets a notice, and one past FRAME_BYTES closes its socket unread.
MESSAGE_BYTES, FRAME_BYTES = 4096, 64 * 1024
# A search in the admin. The longest thing worth searching for is an e-mail address.
SEARCH_CHARACTERS = 254
# Forms that take a password or send a mail. Room for three of the longest passwords, percent-encoded.
SMALL_FORM_BYTES = 160 * 1024
# Room for a record of 1 MB pasted into a form, whose encoding triples it.
BODY_BYTES = 4 * 1024 * 1024
# On each process: the bytes of requests that are still arriving, and of the larger ones that wait for their answer.
ARRIVING_BYTES, WAITING_BYTES = 48 * 1024 * 1024, 24 * 1024 * 1024
# A body may fall this many seconds behind this many bytes a second, and take this long in all.
BODY_SLACK_SECONDS, BODY_BYTES_A_SECOND, LONGEST_BODY_SECONDS = 60, 250, 30 * 60
# A socket may send this many messages at once, and then this many a second.
MESSAGE_BURST, MESSAGES_A_SECOND = 200, 40

# A rate, and whose use of it is counted.
Use = tuple[Rate, object]

# A counter holds `end of its period * _SCALE + count`, so that one atomic increment gives both.
_SCALE = 10**8
_CLOCKS_DIFFER_BY = 5


def allow(rate: Rate, who: object) -> bool:
    return not spend((rate, who))


def spend(*uses: Use, times: int = 1) -> int:
    """Count each use and return 0. If any is over its rate, count none and return the seconds to wait.

    A period starts at its first use, which is never refused. Processes share the counts through the cache.
    """
    if not settings.RATE_LIMITS:
        return 0
    if wait := max(_count(use, times) for use in uses):
        refund(*uses, times=times)
    return wait


def refund(*uses: Use, times: int = 1) -> None:
    for use in uses:
        # The counter may have expired.
        with suppress(ValueError):
            cache.decr(_key(use), times)


def forget(*uses: Use) -> None:
    for use in uses:
        cache.delete(_key(use))


def _key(use: Use) -> str:
    return f"rate:{use[0].name}:{use[1]}"


def _count(use: Use, times: int) -> int:
    rate, key, now = use[0], _key(use), int(time.time())
    first = (now + rate.seconds) * _SCALE + times
    if cache.add(key, first, rate.seconds):
        return 0
    with suppress(ValueError):
        ends, count = divmod(cache.incr(key, times), _SCALE)
        # A count far above the limit is a refund that came after its period, and took the counter below zero.
        # A period that ends too far ahead began before the clock was set back.
        if now < ends <= now + rate.seconds + _CLOCKS_DIFFER_BY and count < _SCALE // 2:
            return ends - now if count > rate.most else 0
    cache.set(key, first, rate.seconds)
    return 0


def reached(count: int, most: int) -> bool:
    return settings.RATE_LIMITS and count >= most
