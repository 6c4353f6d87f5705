"""Changes to Daphne and Twisted that they have no settings for. `install` replaces their classes with these."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from daphne import http_protocol, server, ws_protocol
from twisted.internet import defer, reactor, tcp
from twisted.protocols import policies
from twisted.web import http

from basra_site.server import logs
from basra_site.server.arriving import arriving
from basra_site.web import limits

from . import stopping
from .websocket import Socket

# A browser shows the response only after sending its whole body, so we read and discard a body up to this size.
LONGEST_DRAIN = 16 * limits.BODY_BYTES
# For the client of a streamed response to take what it has been sent.
LONGEST_STALL_SECONDS = 120
# Under load, Twisted raises how many connections it accepts in one turn of the event loop, which delays live moves.
ACCEPTS_A_TURN = 32
_REFUSALS = {
    HTTPStatus.REQUEST_TIMEOUT: "The request took too long to arrive; try again.\n",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "The request is too large.\n",
    HTTPStatus.SERVICE_UNAVAILABLE: "Too many uploads are arriving; try again.\n",
}

after_last_request: list[Callable[[], Awaitable[None]]] = []


class Request(http_protocol.WebRequest):  # type: ignore[misc]
    """Limits a body's size and time, and lets a streamed response wait for its reader.

    Daphne would write any body to disk and then copy it into memory, and would buffer a whole response.
    """

    _body_bytes = 0
    _refused = False
    # Set while Twisted's buffer has room. Only a streamed response has one.
    _has_room: asyncio.Event | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.channel.transport.has_asked = True
        arriving.begin(self._refuse_and_close, getattr(self.channel.getPeer(), "host", ""))

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        # Django parses forms. Twisted would do so too, on the event loop.
        self._parsePOSTFormSubmission = False
        if length and length > LONGEST_DRAIN:
            self._refuse_and_close(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    def handleContentChunk(self, data: bytes) -> None:
        self._body_bytes += len(data)
        is_kept = self._body_bytes <= limits.BODY_BYTES
        arriving.receive(self._refuse_and_close, len(data), is_kept=is_kept)
        if is_kept and not self._refused:
            self.content.write(data)
        elif self._body_bytes > LONGEST_DRAIN:
            self._refuse_and_close(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

    def process(self) -> None:
        arriving.end(self._refuse_and_close)
        # Daphne trusts this header from any client, and Django would put it into every link, mailed ones too.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        if self._body_bytes > limits.BODY_BYTES:
            self.content = io.BytesIO()
        if self._body_bytes:
            # A chunked body has no such header, and the limits on size read it.
            self.requestHeaders.setRawHeaders(b"content-length", [str(self._body_bytes)])
        if not self._refused:
            super().process()
            # The application has its own copy by now.
            self.content = io.BytesIO()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if stopping.has_begun and self.channel and not self._response_started:
            self.channel.persistent = False
            self.setHeader(b"connection", b"close")
        super().handle_reply(message)

    def connectionLost(self, reason: Any) -> None:
        arriving.end(self._refuse_and_close)
        super().connectionLost(reason)
        self.resumeProducing()

    async def wait_for_reader(self) -> None:
        if self.channel is None:
            return
        if self._has_room is None:
            self._has_room = asyncio.Event()
            self._has_room.set()
            self.registerProducer(self, True)
        try:
            await asyncio.wait_for(self._has_room.wait(), LONGEST_STALL_SECONDS)
        except TimeoutError:
            self.transport.abortConnection()
            await self._has_room.wait()

    def pauseProducing(self) -> None:
        if self._has_room:
            self._has_room.clear()

    def resumeProducing(self) -> None:
        if self._has_room:
            self._has_room.set()

    stopProducing = resumeProducing

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: BaseException) -> None:
        """Once a response has begun, only a broken connection can tell the client that it is not whole."""
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)

    def _refuse_and_close(self, status: HTTPStatus) -> None:
        if not self._refused:
            self._refused, self.content = True, io.BytesIO()
            words = _REFUSALS[status]
            head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: text/plain\r\nConnection: close\r\n"
            self.channel.transport.write(f"{head}Content-Length: {len(words)}\r\n\r\n{words}".encode())
            self.channel.loseConnection()


def _reset_timeout_for_a_body(channel: Any) -> None:
    """Twisted gives a silent client a minute, which every byte starts again. Headers get one minute in all."""
    if not channel.line_mode:
        policies.TimeoutMixin.resetTimeout(channel)  # type: ignore[no-untyped-call]


class QuietServer(server.Server):  # type: ignore[misc]
    """Keeps the reason that it cannot listen, which Daphne only logs."""

    listen_failure = ""

    def listen_error(self, failure: Any) -> None:
        cause = getattr(failure.value, "socketError", failure.value)
        self.listen_failure = getattr(cause, "strerror", None) or str(cause)
        self.stop()


_kill_all_applications = server.Server.kill_all_applications


def _kill_running_applications(self: Any) -> Any:
    """Daphne's version fails on a connection with no application, such as one half read or just finished."""
    everything = self.connections
    self.connections = {key: details for key, details in everything.items() if "application_instance" in details}
    try:
        return _kill_all_applications(self)
    finally:
        self.connections = everything


async def _stop(self: Any) -> None:
    await stopping.finish_requests(self)
    # These begin before any socket's application ends, so that its leaving is not saved by itself.
    endings = [asyncio.ensure_future(end()) for end in after_last_request]
    await _kill_running_applications(self).asFuture(asyncio.get_running_loop())
    await asyncio.gather(*endings)
    stopping.close_sockets(self)


def _stop_gracefully(self: Any) -> Any:
    return defer.Deferred.fromFuture(asyncio.ensure_future(_stop(self)))


_create_application = server.Server.create_application


def _create_with_wait_for_reader(self: Any, protocol: Any, scope: dict[str, Any]) -> Any:
    if isinstance(protocol, Request):
        scope["wait_for_reader"] = protocol.wait_for_reader
    return _create_application(self, protocol, scope)


_log_action = server.Server.log_action


def _log_without_secrets(self: Any, protocol: str, action: str, details: dict[str, Any]) -> None:
    """The access logs of `daphne` and `runserver` both come through here."""
    if self.action_logger:
        _log_action(self, protocol, action, details | {"path": logs.loggable_path(details["path"])})


def install() -> None:
    # Twisted's timers follow the time of day, so they would all stop when the clock is set back.
    twisted: Any = reactor
    twisted.seconds = time.monotonic
    http.HTTPChannel.resetTimeout = _reset_timeout_for_a_body  # type: ignore[method-assign]
    server.Server.log_action = _log_without_secrets
    server.Server.create_application = _create_with_wait_for_reader
    http_protocol.WebRequest = Request
    ws_protocol.WebSocketFactory.protocol = Socket
    server.Server.kill_all_applications = _stop_gracefully
    tcp.Port.numberAccepts = property(lambda port: ACCEPTS_A_TURN, lambda port, count: None)  # type: ignore[assignment]
