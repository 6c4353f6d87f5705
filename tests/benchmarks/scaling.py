"""Whether more machines give more capacity: a process that has no part in a move, and a database far away."""

import asyncio
import subprocess
import sys
from urllib.parse import urlsplit

from tests.server import ROOT, Server, free_port, is_listening, postgres_database, wait_until

from .basra import Basra, cluster
from .cpu import DUELS, new_duels
from .latency import crowded_duels
from .load import MOVES_A_ROUND, close_all, play, require_intact, rush
from .machine import cpu_seconds
from .report import detail, ratio_row, spread

ROUND_TRIP_SECONDS = 0.005


async def other_process(cleanup, options):
    """What a second process spends while the first serves moves, beyond what it spends when nobody plays."""
    runs, count = options.runs or 3, options.scaled(DUELS)
    addresses = cluster(cleanup)
    basra = Basra(cleanup, 2 * count * runs, **addresses).start()
    other = cleanup.enter_context(Server(basra.server.data_dir, **addresses))
    moves, rate = 2 * MOVES_A_ROUND, options.rate or 200
    serving, bystanding = [], []
    for _ in range(runs):
        duels = await new_duels(basra, count)
        await rush(duels, 2)
        before = cpu_seconds(other.process.pid)
        await asyncio.sleep(moves * count / rate)
        ours, theirs = cpu_seconds(basra.pid), cpu_seconds(other.process.pid)
        made = len(await play(duels, moves, count / rate))
        serving.append(1000 * (cpu_seconds(basra.pid) - ours) / made)
        bystanding.append(1000 * (cpu_seconds(other.process.pid) - theirs - (theirs - before)) / made)
        require_intact(duels)
        await close_all(duels)
    return [
        ratio_row("CPU a move in a process with no socket at its table", bystanding, serving, 0.05),
        detail("in the process that serves it", spread(serving, "ms")),
    ]


async def far_database(cleanup, options):
    addresses = cluster(cleanup)
    near, port = urlsplit(addresses["DATABASE_URL"]), free_port()
    command = [sys.executable, "-m", "tests.slow_line", str(port), str(near.port), str(ROUND_TRIP_SECONDS)]
    line = cleanup.enter_context(subprocess.Popen(command, cwd=ROOT))
    cleanup.callback(line.kill)
    wait_until(lambda: is_listening(port))

    def make(people, name):
        """Each server has its own database, which is furnished directly and served through the line."""
        url = postgres_database(addresses["DATABASE_URL"], name)
        basra = Basra(cleanup, people, name, **addresses | {"DATABASE_URL": url})
        basra.server.environment["DATABASE_URL"] = url.replace(f":{near.port}/", f":{port}/")
        return basra

    first, *rest = await crowded_duels(make, options)
    return [first._replace(measure=f"With PostgreSQL 5 ms away, {first.measure}"), *rest]
