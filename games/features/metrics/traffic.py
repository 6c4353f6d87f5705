"""Counts this process's sockets, responses, waits for a thread and errors."""

import logging
from typing import Any

from prometheus_client import Counter, Gauge, Histogram

from basra_site.web import overload, queues

WAIT_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10)

SOCKETS = Gauge("basra_sockets", "Sockets that are open or connecting.", ["page"])
RESPONSES = Counter("basra_responses", "HTTP responses.", ["status"])
REQUEST_WAITS = Histogram("basra_request_wait_seconds", "Waits for a thread.", ["queue"], buckets=WAIT_BUCKETS)
ERRORS = Counter("basra_errors", "Errors written to the log.")
OVERLOADED = Gauge("basra_overloaded", "1 while requests or sockets are being turned away.")


_PAGES = {"/ws/m/": "table", "/ws/lobby/": "lobby"}


def _page_of(path: str) -> str:
    return next((page for start, page in _PAGES.items() if path.startswith(start)), "other")


class _CountTraffic:
    """Wraps the ASGI application. A socket's messages do not pass through it."""

    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            with SOCKETS.labels(_page_of(scope["path"])).track_inprogress():
                await self._application(scope, receive, send)
            return

        async def count_and_send(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                RESPONSES.labels(int(message["status"])).inc()
            await send(message)

        await self._application(scope, receive, count_and_send)


class _CountErrors(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        ERRORS.inc()


def count_wait(wait: tuple[queues.Queue, float]) -> None:
    queue, seconds = wait
    REQUEST_WAITS.labels(queue.name).observe(seconds)


def count_traffic(application: Any) -> Any:
    """Call it after the last `django.setup`, which would remove the log's handler."""
    for page in (*_PAGES.values(), "other"):
        SOCKETS.labels(page)
    OVERLOADED.set_function(overload.is_overloaded)
    logging.getLogger().addHandler(_CountErrors(logging.ERROR))
    return _CountTraffic(application)
