"""Whether this process is turning work away. The log gets one line when that starts, and one when it stops."""

import logging
import time

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 5

_shed_at: float | None = None
_shed_count = 0


def note_shed(what: str) -> None:
    """On the event loop, for each request or socket that is turned away."""
    global _shed_at, _shed_count
    if _shed_at is None:
        logger.warning("Overloaded: too many %s are waiting, so new ones are turned away.", what)
    _shed_at, _shed_count = time.monotonic(), _shed_count + 1


def is_overloaded() -> bool:
    return _shed_at is not None


async def check_recovery() -> None:
    global _shed_at, _shed_count
    if _shed_at is not None and time.monotonic() - _shed_at > RETRY_AFTER_SECONDS:
        logger.warning("No longer overloaded; %d requests and sockets were turned away.", _shed_count)
        _shed_at, _shed_count = None, 0
