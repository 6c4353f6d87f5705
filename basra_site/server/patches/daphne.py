"""Changes to Daphne and Twisted that they have no settings for. `install` replaces their classes with these."""

import io
from typing import Any

from daphne import http_protocol, server, ws_protocol
from twisted.internet import tcp

from basra_site.server import logs
from basra_site.web import limits

# A browser shows the response only after sending its whole body, so we read and discard a body up to this size.
LONGEST_DRAIN = 16 * limits.BODY_BYTES
MOST_UNREAD_BYTES = 2 * 1024 * 1024
# Under load, Twisted raises how many connections it accepts in one turn of the event loop, which delays live moves.
ACCEPTS_A_TURN = 32
_TOO_LARGE = b"The request is too large.\n"
_REFUSAL = b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n"


class Request(http_protocol.WebRequest):  # type: ignore[misc]
    """Limits the size of a body. Daphne would write any body to disk, and then copy it into memory."""

    _body_bytes = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        # Django parses forms. Twisted would do so too, on the event loop.
        self._parsePOSTFormSubmission = False
        if length and length > LONGEST_DRAIN:
            self._refuse_and_close()

    def handleContentChunk(self, data: bytes) -> None:
        self._body_bytes += len(data)
        if self._body_bytes <= limits.BODY_BYTES:
            self.content.write(data)
        elif self._body_bytes > LONGEST_DRAIN:
            self._refuse_and_close()

    def process(self) -> None:
        # Daphne trusts this header from any client, and Django would put it into every link, mailed ones too.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        if self._body_bytes > limits.BODY_BYTES:
            self.content = io.BytesIO()
        if self._body_bytes:
            # A chunked body has no such header, and the limits on size read it.
            self.requestHeaders.setRawHeaders(b"content-length", [str(self._body_bytes)])
        if not self._refused:
            super().process()

    def _refuse_and_close(self) -> None:
        if not self._refused:
            self._refused = True
            self.channel.transport.write(b"%sContent-Length: %d\r\n\r\n%s" % (_REFUSAL, len(_TOO_LARGE), _TOO_LARGE))
            self.channel.loseConnection()


class Socket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Writes frames at once, and drops a client that has stopped reading, whose buffer would grow for ever."""

    # Bytes sent since Twisted said that its buffer is full; None while it has room.
    _unread_bytes: int | None = None
    _has_used_buffer = False

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Writes straight to the socket, which costs less CPU than Twisted's buffer. Once one frame has been
        buffered, all later ones are too, to keep their order."""
        transport: Any = self.transport
        is_plain = type(transport) is tcp.Server and transport.connected and not transport.TLS
        if is_plain and not (sync or chopsize or self._has_used_buffer):
            written = transport.writeSomeData(data)
            # On an error, pass the whole frame to Twisted, which handles the error as usual.
            data = data[written:] if isinstance(written, int) else data
        if data:
            self._has_used_buffer = True
            super().sendData(data, sync, chopsize)

    def onOpen(self) -> None:
        super().onOpen()
        # The HTTP channel that was upgraded is still registered.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unread_bytes = self._unread_bytes or 0

    def resumeProducing(self) -> None:
        self._unread_bytes = None

    stopProducing = resumeProducing

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Sending on a socket that is closing raises, which would keep the frame from the rest of the table.
        if self.state != self.STATE_OPEN:
            return
        super().serverSend(content, binary)
        if self._unread_bytes is not None:
            self._unread_bytes += len(content)
            if self._unread_bytes > MOST_UNREAD_BYTES:
                self.dropConnection(abort=True)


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


_log_action = server.Server.log_action


def _log_without_secrets(self: Any, protocol: str, action: str, details: dict[str, Any]) -> None:
    """The access logs of `daphne` and `runserver` both come through here."""
    if self.action_logger:
        _log_action(self, protocol, action, details | {"path": logs.loggable_path(details["path"])})


def install() -> None:
    server.Server.log_action = _log_without_secrets
    http_protocol.WebRequest = Request
    ws_protocol.WebSocketFactory.protocol = Socket
    server.Server.kill_all_applications = _kill_running_applications
    tcp.Port.numberAccepts = property(lambda port: ACCEPTS_A_TURN, lambda port, count: None)  # type: ignore[assignment]
