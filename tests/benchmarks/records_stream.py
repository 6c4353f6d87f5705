"""The API's stream of records: its rate, the server's memory, and the moves of live tables beside it.

`--scale 0.3` reads 3,000 duels to 101, which is 7 MB, beside 20 duels that make 80 moves a second.
"""

import asyncio
import socket
import time

from .crowd import BYSTANDERS
from .latency import ms
from .load import MOVES_A_ROUND, BrokenRunError, close_all, each, play, rush
from .machine import resident_kb
from .report import Row, detail
from .rushes import on_each_setup

PATH = "/api/players/player0/records.ndjson"
SECONDS_A_MOVE = 0.25
STALLED_SECONDS = 3
MOST_GROWTH_MB = 10


async def ask(port, slowly=False):
    """In HTTP/1.0, so that the body has no chunks to take apart."""
    connection = socket.socket()
    if slowly:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", port))
    reader, writer = await asyncio.open_connection(sock=connection)
    writer.write(f"GET {PATH} HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n".encode())
    if b" 200 " not in (head := await reader.readuntil(b"\r\n\r\n")):
        raise BrokenRunError(f"the stream was answered with {head[:40]}")
    return reader, writer


async def read_whole(port):
    """Gives the records, their bytes and the seconds."""
    began, lines, size = time.perf_counter(), 0, 0
    reader, writer = await ask(port)
    while piece := await reader.read(1 << 16):
        lines, size = lines + piece.count(b"\n"), size + len(piece)
    writer.close()
    return lines, size, time.perf_counter() - began


@on_each_setup
async def records_stream(make, options):
    count, basra = options.scaled(10_000), make(2)
    basra.furnish("long_history", pair=[basra.someone().id, basra.someone().id], count=count)
    basra.start().server.wait_for_bots()
    duels = await each(lambda _: basra.new_duel(preset="lebanese"), range(BYSTANDERS), at_once=4)
    await rush(duels, 4)
    alone = await play(duels, MOVES_A_ROUND // 3, SECONDS_A_MOVE)

    readings, beside = [resident_kb(basra.pid)], []
    reading = asyncio.ensure_future(read_whole(basra.port))
    while not reading.done():
        beside += await play(duels, 2, SECONDS_A_MOVE)
        readings.append(resident_kb(basra.pid))
    lines, size, seconds = reading.result()
    if lines != count:
        raise BrokenRunError(f"the stream had {lines} records of {count}")
    _, stalled = await ask(basra.port, slowly=True)
    await asyncio.sleep(STALLED_SECONDS)
    readings.append(resident_kb(basra.pid))
    stalled.transport.abort()
    await close_all(duels)

    rate, growth, p99 = lines / seconds, (max(readings) - readings[0]) / 1000, ms(beside, 0.99)
    return [
        Row(f"Records a second, of {count:,} duels to 101", f"{rate:.0f}", "≥ 500", rate >= 500),
        Row(
            f"  memory's growth over its {size / 1e6:.0f} MB, and with a reader that stalls",
            f"{growth:.1f} MB",
            f"≤ {MOST_GROWTH_MB} MB",
            growth <= MOST_GROWTH_MB,
        ),
        Row(f"  p99 of {BYSTANDERS} duels beside it", f"{p99:.1f} ms", "< 50 ms", p99 < 50),
        detail("their median", f"{ms(beside, 0.5):.1f} ms"),
        detail("their median and p99 without it", f"{ms(alone, 0.5):.1f} ms, {ms(alone, 0.99):.1f} ms"),
    ]
