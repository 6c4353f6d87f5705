"""A bad line on loopback: a TCP relay that delays, throttles, counts, stalls and drops what passes.

`python -m tests.slow_line PORT TO_PORT SECONDS` runs one in a process of its own, adding that to each round trip.
"""

import asyncio
import math
import re
import sys
import threading
import time
from contextlib import suppress

LONGEST_LIFE_SECONDS = 30 * 60
PACKET_BYTES = 1400
_REQUEST = re.compile(rb"(?:GET|HEAD|POST) (\S+) HTTP/1\.1\r\n")


class Direction:
    """One way of a line, which all its connections share. `bytes` counts what has entered it."""

    def __init__(self, delay, bits_a_second):
        self.delay, self.bits_a_second = delay, bits_a_second
        self.bytes = 0
        self.is_open = asyncio.Event()
        self.is_open.set()
        self._free_at = 0.0

    async def carry(self, reader, writer, not_before=0.0, notice=lambda data: None):
        travelling = asyncio.Queue()
        await asyncio.gather(self._take(reader, travelling, not_before, notice), self._deliver(travelling, writer))

    async def _take(self, reader, travelling, not_before, notice):
        with suppress(OSError):
            while data := await reader.read(PACKET_BYTES if self.bits_a_second < math.inf else 65536):
                notice(data)
                self.bytes += len(data)
                await _sleep_until(not_before)
                begins = max(time.monotonic(), self._free_at)
                self._free_at = begins + 8 * len(data) / self.bits_a_second
                travelling.put_nowait((self._free_at + self.delay, data))
                # One packet in the queue at a time, so that connections share the line evenly.
                await _sleep_until(begins)
        travelling.put_nowait((time.monotonic() + self.delay, b""))

    async def _deliver(self, travelling, writer):
        while not writer.is_closing():
            arrives, data = await travelling.get()
            await _sleep_until(arrives)
            await self.is_open.wait()
            if data and not writer.is_closing():
                writer.write(data)
            else:
                writer.close()


async def _sleep_until(moment):
    if (wait := moment - time.monotonic()) > 0:
        await asyncio.sleep(wait)


class SlowLine:
    """Stands before a port, with a `url` and a `port` of its own, so it can take a `Server`'s place.

    A new connection costs one more round trip, as TCP's handshake does. `requests` lists the path of every HTTP
    request, sockets' too. It runs on a thread of its own, so tests with and without an event loop can use it.
    """

    def __init__(self, to_port, round_trip=0.0, bits_a_second=math.inf, port=0):
        self.to_port, self.port = to_port, port
        self.up, self.down = Direction(round_trip / 2, bits_a_second), Direction(round_trip / 2, bits_a_second)
        self.requests = []
        self._writers = set()
        self._is_cut = False

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def stall(self, *, up=True, down=True):
        """Nothing arrives until `restore`, and nothing is lost. Up is towards the server."""
        for direction, stalls in ((self.up, up), (self.down, down)):
            if stalls:
                self._on_loop(direction.is_open.clear)

    def cut(self):
        """Drops every connection with all that is on its way, and refuses new ones until `restore`."""
        self._is_cut = True
        self._on_loop(self._drop_all)

    def restore(self):
        self._is_cut = False
        for direction in (self.up, self.down):
            self._on_loop(direction.is_open.set)

    def _on_loop(self, action):
        async def act():
            action()

        asyncio.run_coroutine_threadsafe(act(), self._loop).result()

    def _drop_all(self):
        for writer in self._writers:
            writer.transport.abort()

    def _note_request(self, data):
        if request := _REQUEST.match(data):
            self.requests.append(request[1].decode())

    async def _relay(self, client_reader, client_writer):
        connected_at = time.monotonic() + self.up.delay + self.down.delay
        writers = {client_writer}
        try:
            with suppress(OSError, asyncio.CancelledError):
                reader, writer = await asyncio.open_connection("127.0.0.1", self.to_port)
                writers.add(writer)
                self._writers |= writers
                if not self._is_cut:
                    await asyncio.gather(
                        self.up.carry(client_reader, writer, connected_at, self._note_request),
                        self.down.carry(reader, client_writer),
                    )
        finally:
            self._writers -= writers
            for each in writers:
                each.close()

    async def _serve(self, listening):
        self._loop, self._ended = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._relay, "127.0.0.1", self.port)
        self.port = server.sockets[0].getsockname()[1]
        listening.set()
        await self._ended.wait()
        server.close()
        self._drop_all()

    def __enter__(self):
        listening = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(listening)], daemon=True)
        self._thread.start()
        assert listening.wait(30), "the line could not listen"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._ended.set)
        self._thread.join()


if __name__ == "__main__":
    with SlowLine(int(sys.argv[2]), port=int(sys.argv[1])) as line:
        # All of it one way, since a timer is only good to a millisecond.
        line.up.delay = float(sys.argv[3])
        time.sleep(LONGEST_LIFE_SECONDS)
