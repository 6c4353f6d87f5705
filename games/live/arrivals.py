"""Counts the sockets that are still connecting, to turn away an excess and to notice a returning crowd."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from basra_site.web import limits

# This many connecting at once, or arriving in one second, are a crowd.
CROWD = 40
# Longer than a page waits between two tries, so a crowd lasts until its stragglers have had a go.
CROWD_LINGERS_SECONDS = 15
# So that nobody can hold the clocks for ever by opening sockets.
LONGEST_CROWD_SECONDS = 120


class Arrivals:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._connecting = 0
        self._latest = deque([float("-inf")] * CROWD, CROWD)
        self._crowded_since = self._crowded_until = float("-inf")

    def is_full(self) -> bool:
        return self._connecting >= limits.SOCKETS_CONNECTING

    @contextmanager
    def counted(self) -> Iterator[None]:
        self._connecting += 1
        self._latest.append(self._clock())
        self._note_crowd()
        try:
            yield
        finally:
            self._note_crowd()
            self._connecting -= 1

    def _note_crowd(self) -> None:
        now = self._clock()
        if self._connecting >= CROWD or now - self._latest[0] < 1:
            if now > self._crowded_until:
                self._crowded_since = now
            self._crowded_until = now + CROWD_LINGERS_SECONDS

    def crowd_is_returning(self) -> bool:
        return self._clock() < min(self._crowded_until, self._crowded_since + LONGEST_CROWD_SECONDS)


arrivals = Arrivals()
