"""Bounds the memory and the time of requests that have begun to arrive and have not ended. Anyone can send them."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from basra_site.web import limits

logger = logging.getLogger(__name__)

# Counted for every request, since its headers may be this long.
HEADER_BYTES = 16 * 1024
STALLED_AFTER_SECONDS = 10

# Answers a request with this status, and closes its connection.
Refuse = Callable[[HTTPStatus], None]


@dataclass(slots=True)
class _Request:
    address: str
    began_at: float
    # The time until which the bytes so far have kept up with the slowest rate. A burst buys nothing for later.
    kept_up_until: float
    size: int = HEADER_BYTES


class Arriving:
    """Used from the event loop only."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._requests: dict[Refuse, _Request] = {}
        self._is_full = False
        self.total = 0

    def begin(self, refuse: Refuse, address: str) -> None:
        self._requests[refuse] = _Request(address, self._clock(), self._clock())
        self._hold(HEADER_BYTES)

    def receive(self, refuse: Refuse, count: int, *, is_kept: bool = True) -> None:
        if request := self._requests.get(refuse):
            request.kept_up_until = min(self._clock(), request.kept_up_until + count / limits.BODY_BYTES_A_SECOND)
            if is_kept:
                request.size += count
                self._hold(count)

    def end(self, refuse: Refuse) -> None:
        if request := self._requests.pop(refuse, None):
            self.total -= request.size

    async def refuse_the_slow(self) -> None:
        now = self._clock()
        for refuse, request in list(self._requests.items()):
            is_behind = now - request.kept_up_until > limits.BODY_SLACK_SECONDS
            if is_behind or now - request.began_at > limits.LONGEST_BODY_SECONDS:
                self.end(refuse)
                refuse(HTTPStatus.REQUEST_TIMEOUT)
        self._is_full &= self.total > limits.ARRIVING_BYTES / 2

    def _hold(self, count: int) -> None:
        self.total += count
        if self.total <= limits.ARRIVING_BYTES:
            return
        if not self._is_full:
            logger.warning("Unfinished requests hold too much memory, so the largest are turned away with 503.")
        self._is_full = True
        for refuse in self._first_to_go():
            self.end(refuse)
            refuse(HTTPStatus.SERVICE_UNAVAILABLE)
            # With some room to spare, so that the sorting is rare.
            if self.total <= 0.9 * limits.ARRIVING_BYTES:
                return

    def _first_to_go(self) -> list[Refuse]:
        """Turning away the newest would let whoever filled the memory shut everyone else out."""
        held_by: Counter[str] = Counter()
        for request in self._requests.values():
            held_by[request.address] += request.size
        stalled_before = self._clock() - STALLED_AFTER_SECONDS

        def blame(refuse: Refuse) -> tuple[int, bool, int]:
            request = self._requests[refuse]
            return held_by[request.address], request.kept_up_until < stalled_before, request.size

        return sorted(self._requests, key=blame, reverse=True)


arriving = Arriving()
