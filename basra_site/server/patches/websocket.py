"""Daphne's side of a socket: compression, and bounds on what one client can make the server hold."""

import asyncio
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne import ws_protocol
from twisted.internet import tcp

from basra_site.server import deflate
from basra_site.web import limits

MOST_UNREAD_BYTES = 2 * 1024 * 1024
# Of messages that wait for the application. A few KB on the line can inflate to this.
MOST_WAITING_BYTES = 4 * limits.FRAME_BYTES
_TEXT, _COMPRESSED = 1, 4


class Socket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Writes frames at once, and drops a client that has stopped reading, whose buffer would grow for ever."""

    # Bytes sent since Twisted said that its buffer is full; None while it has room.
    _unread_bytes: int | None = None
    _has_used_buffer = False
    _arrived_bytes = _waiting_bytes = 0
    _stream: deflate.Stream | None = None
    _pong_due: asyncio.TimerHandle | None = None

    @staticmethod
    def perMessageCompressionAccept(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
        for offer in offers:
            if isinstance(offer, PerMessageDeflateOffer):
                return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                    offer,
                    # A client's messages are short, and not worth a window for each socket.
                    request_no_context_takeover=True,
                    window_bits=min(offer.request_max_window_bits or deflate.WINDOW_BITS, deflate.WINDOW_BITS),
                    max_message_size=limits.FRAME_BYTES,
                )
        return None

    def onMessageFrameBegin(self, length: int) -> None:
        """autobahn counts only what a message inflates to, but keeps empty fragments and bytes that inflate to none."""
        super().onMessageFrameBegin(length)
        self._arrived_bytes += length or 1
        if self._arrived_bytes > limits.FRAME_BYTES:
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        self._arrived_bytes = 0
        if self._perMessageCompress:
            self._perMessageCompress._decompressor = None
        self._waiting_bytes = len(payload) + (0 if self.application_queue.empty() else self._waiting_bytes)
        if self._waiting_bytes > MOST_WAITING_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, is_binary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message["type"] != "websocket.send" or not message.get("text"):
            super().handle_reply(message)
        # Sending on a socket that is closing raises, which would keep the frame from the rest of the table.
        elif self.state == self.STATE_OPEN:
            if (seconds := message.get("pong_within")) and not self._pong_due:
                self._pong_due = asyncio.get_running_loop().call_later(seconds, self.dropConnection, True)
                self.sendPing()
            packed = self._packed(message)
            payload = packed or message["text"].encode()
            self.sendFrame(_TEXT, payload, rsv=_COMPRESSED if packed else 0)
            if self._unread_bytes is not None:
                self._unread_bytes += len(payload)
                if self._unread_bytes > MOST_UNREAD_BYTES:
                    self.dropConnection(abort=True)

    def onPong(self, payload: bytes) -> None:
        if self._pong_due:
            self._pong_due.cancel()
            self._pong_due = None

    def _packed(self, message: dict[str, Any]) -> bytes | None:
        """`Consumer.send_text` adds the keys that say how."""
        if not (agreed := self._perMessageCompress):
            return None
        if message.get("in_stream"):
            if not self._stream or agreed.server_no_context_takeover:
                self._stream = deflate.Stream(agreed.server_max_window_bits)
            return self._stream.pack(message["text"])
        if public := message.get("public"):
            # The client's window moves on, so a stream could no longer point into it.
            self._stream = None
            return deflate.pack_public(public, message["text"][len(public) :], agreed.server_max_window_bits)
        return None

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        # This object is in cycles, and full collections are rare.
        self._stream = None
        super().onClose(was_clean, code, reason)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Writes straight to the socket, since Twisted's buffer adds 7% to a move's CPU. Once one frame has been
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
