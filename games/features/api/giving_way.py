"""Lets long work step aside for live moves.

Python runs one thread at a time. A move lets go of the interpreter several times, and would each time wait up to 5 ms
for a busy thread to hand it back.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

from games.extension import is_move_under_way

NAP_SECONDS, MOST_NAPS = 0.001, 20
# Work that is behind its pace takes only these. On PostgreSQL they halved its rate, and made no move quicker.
FEWEST_NAPS_ON_SQLITE = 5
# Other threads that use less CPU than this during a nap have nothing to do.
IDLE_SECONDS = 0.00005
MOST_AHEAD_SECONDS = 0.25


class Pace:
    """Spends on waiting whatever time the work is ahead of its rate, so that a busy site cannot starve it."""

    def __init__(self, steps_a_second: int) -> None:
        self._step_seconds, self._ahead, self._due = 1 / steps_a_second, MOST_AHEAD_SECONDS, 0.0

    @contextmanager
    def working(self) -> Iterator[None]:
        """Time outside this is the reader's, and is not counted."""
        self._due = time.monotonic() + self._ahead
        with connection.execute_wrapper(self._around_query):
            yield
        self._ahead = min(max(0, self._due - time.monotonic()), MOST_AHEAD_SECONDS)

    def after(self, steps: int) -> None:
        self._due += steps * self._step_seconds
        self._give_way()

    def _give_way(self) -> None:
        fewest = FEWEST_NAPS_ON_SQLITE if connection.vendor == "sqlite" else 0
        for naps in range(MOST_NAPS + 1):
            before = _others_seconds()
            time.sleep(NAP_SECONDS if naps else 0)
            others_work, is_ahead = _others_seconds() - before >= IDLE_SECONDS, time.monotonic() < self._due
            # A move that waits for the disk or the network uses no CPU.
            if not ((others_work or is_move_under_way()) if is_ahead else (others_work and naps < fewest)):
                return

    def _around_query(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        self._give_way()
        result = execute(*arguments)
        self._give_way()
        return result


def _others_seconds() -> float:
    return time.process_time() - time.thread_time()
