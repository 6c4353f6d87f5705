"""Visitors hold uploads open, sending a byte now and then, while an honest one arrives on a bad line."""

import asyncio
import time
from contextlib import suppress

from basra_site.web.limits import BODY_BYTES, BODY_SLACK_SECONDS

from .basra import Basra
from .crowd import fetch
from .machine import resident_kb
from .report import Row, detail

LONGEST_SECONDS = BODY_SLACK_SECONDS + 15
DRIP_SECONDS = 2
# 32 kbit/s for longer than a stalled upload may last.
HONEST_BYTES_A_SECOND, HONEST_SECONDS = 4000, BODY_SLACK_SECONDS + 5


async def upload(port, length, burst, piece, pause):
    """Gives the answer's status, 0 if the connection was reset or None if it is still open, and the seconds."""
    began = time.monotonic()
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    answer, status = asyncio.ensure_future(reader.readline()), 0
    try:
        async with asyncio.timeout(LONGEST_SECONDS):
            writer.write(b"POST /records/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % length + burst)
            for _ in range((length - len(burst)) // len(piece)):
                if (await asyncio.wait([answer], timeout=pause))[0]:
                    break
                writer.write(piece)
            with suppress(OSError, IndexError):
                status = int((await answer).split()[1])
    except TimeoutError:
        status = None
    finally:
        answer.cancel()
        writer.transport.abort()
    return status, time.monotonic() - began


async def unfinished(cleanup, options):
    count, basra = options.scaled(200), Basra(cleanup, 1).start()
    await fetch(basra.port, "/", {})
    readings, burst = [resident_kb(basra.pid)], bytes(BODY_BYTES - 1000)
    honest = upload(basra.port, HONEST_BYTES_A_SECOND * HONEST_SECONDS, b"", bytes(HONEST_BYTES_A_SECOND), 1)
    everyone = asyncio.gather(
        honest, *(upload(basra.port, BODY_BYTES, burst, b"a", DRIP_SECONDS) for _ in range(count))
    )
    while not (await asyncio.wait([everyone], timeout=0.05))[0]:
        readings.append(resident_kb(basra.pid))
    (honest_status, _), *held = everyone.result()
    peak, ended = max(readings) / 1000, all(status is not None for status, _ in held)
    longest = max(seconds for _, seconds in held)
    return [
        Row(f"Peak memory with {count} unfinished uploads of 4 MB", f"{peak:.0f} MB", "≤ 300 MB", peak <= 300),
        detail("before them", f"{readings[0] / 1000:.0f} MB"),
        Row("The longest that one was held", f"{longest:.0f} s", f"< {LONGEST_SECONDS} s", ended),
        # It has no CSRF token, so 403 shows that all of it reached Django.
        Row("An upload at 32 kbit/s beside them", f"status {honest_status}", "arrives whole", honest_status == 403),
    ]
