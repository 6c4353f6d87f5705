"""A stop that loses no request. Daphne would cancel those that are running and reset those that wait."""

import asyncio
import ctypes
import logging
import select
import socket
import struct
import sys
import time
from contextlib import suppress
from typing import Any

from twisted.internet import defer, reactor, tcp

from .websocket import Socket

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 10
# For a new connection to begin its request. A browser opens some that it never uses.
LONGEST_SILENCE_SECONDS = 2
_STEP_SECONDS = 0.01
_SERVICE_RESTART = 1012
_SO_ATTACH_FILTER = 26
# Classic BPF: load TCP's flags, keep SYN and ACK, and drop the packet if that leaves SYN alone.
_DROP_SYN = ((0x30, 0, 0, 13), (0x54, 0, 0, 0x12), (0x15, 0, 1, 0x02), (0x06, 0, 0, 0), (0x06, 0, 0, 0xFFFFFFFF))

_twisted: Any = reactor
has_begun = False


async def finish_requests(server: Any) -> None:
    global has_begun
    has_begun, began = True, time.monotonic()
    await asyncio.gather(*(_stop_listening(port) for port in _twisted.getReaders() if isinstance(port, tcp.Port)))
    while True:
        # First, so that what has just arrived is read.
        await asyncio.sleep(_STEP_SECONDS)
        waited = time.monotonic() - began
        is_silent = any(not hasattr(line, "has_asked") for line in _http_lines(server, _twisted.getReaders()))
        unanswered = _unanswered(server)
        if not (unanswered or (is_silent and waited < LONGEST_SILENCE_SECONDS)):
            break
        if waited > LONGEST_WAIT_SECONDS:
            logger.warning("Stopping with %d requests unfinished.", unanswered)
            break
    # So that a connection that was kept open begins no other request.
    for line in _http_lines(server, _twisted.getReaders()):
        line.loseConnection()


def close_sockets(server: Any) -> None:
    for one in _sockets(server):
        if one.state == one.STATE_OPEN:
            one.sendCloseFrame(code=_SERVICE_RESTART)


async def _stop_listening(port: Any) -> None:
    """Closing a port resets the connections that the system has queued for it, so all are accepted first."""
    # A port that was handed to this process keeps its queue for the next one.
    if port._shouldShutdown:
        _ignore_new_connections(port.socket)
        await asyncio.sleep(_STEP_SECONDS)
        for _ in range(port.backlog):
            if not select.select([port.socket], [], [], 0)[0]:
                break
            port.doRead()
    await defer.maybeDeferred(port.stopListening).asFuture(asyncio.get_running_loop())


def _ignore_new_connections(listener: socket.socket) -> None:
    """Otherwise one could join the queue just before it closes. Its client tries again in a second, and is refused."""
    if sys.platform == "linux" and listener.family != socket.AF_UNIX:
        program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in _DROP_SYN))
        described = struct.pack("HP", len(_DROP_SYN), ctypes.addressof(program))
        with suppress(OSError):
            listener.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, described)


def _sockets(server: Any) -> list[Socket]:
    return [one for one in server.connections if isinstance(one, Socket)]


def _http_lines(server: Any, among: list[Any]) -> list[Any]:
    of_sockets = {one.transport for one in _sockets(server)}
    return [line for line in among if isinstance(line, tcp.Server) and line not in of_sockets]


def _unanswered(server: Any) -> int:
    """Requests that are arriving or running, sockets' handshakes, and answers that are not all written."""
    running = [
        one
        for one, details in server.connections.items()
        if "disconnected" not in details and (not isinstance(one, Socket) or one.state == one.STATE_CONNECTING)
    ]
    return len(running) or len(_http_lines(server, _twisted.getWriters()))
