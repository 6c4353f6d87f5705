"""`python -m tests.benchmarks.slow_line PORT TO_PORT SECONDS` relays loopback TCP, adding that to each round trip."""

import asyncio
import sys
from contextlib import suppress

LONGEST_LIFE_SECONDS = 30 * 60


async def relay(reader, writer, delay):
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            loop.call_later(delay, writer.write, data)
    loop.call_later(delay, writer.close)


async def main(port, to_port, round_trip):
    async def connected(client_reader, client_writer):
        reader, writer = await asyncio.open_connection("127.0.0.1", to_port)
        # All of it one way, since a timer is only good to a millisecond.
        await asyncio.gather(relay(client_reader, writer, round_trip), relay(reader, client_writer, 0))

    async with await asyncio.start_server(connected, "127.0.0.1", port):
        await asyncio.sleep(LONGEST_LIFE_SECONDS)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])))
