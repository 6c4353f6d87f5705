"""Serves the metrics on a loopback port of their own, so that no address of the site leads to them."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from threading import Thread

from django.core.exceptions import ImproperlyConfigured
from prometheus_client import MetricsHandler, disable_created_metrics

logger = logging.getLogger(__name__)

HOST = "127.0.0.1"
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class _Handler(MetricsHandler):
    timeout = 10

    def do_GET(self) -> None:
        # A proxy that is pointed at this port by mistake must not publish it.
        if any(header in self.headers for header in _PROXY_HEADERS):
            self.send_error(HTTPStatus.FORBIDDEN)
        else:
            super().do_GET()

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()


def start(ports: Sequence[int]) -> None:
    """Takes the first free port, so that all the processes of a machine can share one setting."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    for port in ports:
        try:
            server = ThreadingHTTPServer((HOST, port), _Handler)
        except OSError as error:
            cause = error.strerror
            continue
        Thread(target=server.serve_forever, name="metrics", daemon=True).start()
        logger.info("Metrics are on port %d of %s.", port, HOST)
        return
    raise ImproperlyConfigured(f"No port in BASRA_METRICS_PORTS can be used ({cause}); list one for each process.")
