"""Lets long work step aside for live moves.

Python runs one thread at a time. A move lets go of the interpreter several times, and would each time wait up to 5 ms
for a busy thread to hand it back.
"""

import time
from collections.abc import Callable
from typing import Any

from django.db import connection

NAP_SECONDS, MOST_NAPS = 0.001, 5
# Other threads that use less CPU than this during a nap have nothing to do.
IDLE_SECONDS = 0.00005


def give_way() -> None:
    """Waits while the process's other threads are at work, but not so long that a busy site starves the caller."""
    # On PostgreSQL the naps halved the rate of a stream, and made no move quicker.
    naps = MOST_NAPS if connection.vendor == "sqlite" else 0
    for nap in (0, *[NAP_SECONDS] * naps):
        before = _others_seconds()
        time.sleep(nap)
        if _others_seconds() - before < IDLE_SECONDS:
            return


def around_query(execute: Callable[..., Any], *arguments: Any) -> Any:
    give_way()
    result = execute(*arguments)
    give_way()
    return result


def _others_seconds() -> float:
    return time.process_time() - time.thread_time()
