"""Whether the lobby's cost is watchers plus events, or watchers times events.

Four runs cross few and many watchers with few and many tables a second. If the two costs only add, three of
the runs foretell the fourth. If every event went to every watcher, the fourth would cost far more.
"""

import asyncio
import time
from collections import defaultdict, deque
from statistics import mean

from .basra import Basra
from .load import BrokenRunError, Client, close_all, each
from .machine import cpu_seconds
from .report import detail, in_turns, ratio_row, say, spread

FEW_WATCHERS = 10
SLOW, FAST = 2, 8
# As many as the lobby lists, so that every update is of the largest size.
OPEN_TABLES = 40
# Long enough for the last batch to go out.
SETTLE_SECONDS = 1.5


class Watcher(Client):
    updates = size = 0

    async def read(self, frame):
        if frame.find(b'id="public-tables"', 0, 200) >= 0:
            self.updates, self.size = self.updates + 1, len(frame)


class Lobby:
    def __init__(self, basra):
        self.basra, self.open_tables = basra, deque()

    async def gather(self, count):
        await each(lambda _: self._open_table(), range(OPEN_TABLES), at_once=4)
        self.watchers = await each(self._watch, range(count))
        return self

    async def _watch(self, _):
        watcher = await Watcher().open(self.basra.port, "/ws/lobby/", self.basra.someone().headers)
        await watcher.until(lambda: watcher.updates)
        return watcher

    async def _open_table(self):
        self.open_tables.append(await self.basra.make_table(self.basra.someone()))

    async def _open_one_and_fill_one(self, delay):
        await asyncio.sleep(delay)
        await self._open_table()
        await self.basra.post(self.basra.someone(), self.open_tables.popleft() + "join/")

    async def run(self, rate, seconds):
        """Gives the server's milliseconds of CPU, and a watcher's updates, for each second of events."""
        seen = [watcher.updates for watcher in self.watchers]
        cpu, began = cpu_seconds(self.basra.pid), time.perf_counter()
        await asyncio.gather(*(self._open_one_and_fill_one(number / rate) for number in range(rate * seconds)))
        took = max(seconds, time.perf_counter() - began)
        await asyncio.sleep(began + took + SETTLE_SECONDS - time.perf_counter())
        cpu = 1000 * (cpu_seconds(self.basra.pid) - cpu) / seconds
        updates = [watcher.updates - before for watcher, before in zip(self.watchers, seen, strict=True)]
        if not min(updates) or any(watcher.dropped for watcher in self.watchers):
            raise BrokenRunError("a watcher was dropped or heard nothing")
        say(f"{len(seen):,} watchers, {rate} tables a second: {cpu:.0f} ms a second, {mean(updates):.1f} updates")
        return cpu, mean(updates) / took


async def lobby(cleanup, options):
    runs, seconds, many = options.runs or 3, options.seconds or 6, options.scaled(1000)
    hosts = OPEN_TABLES + 2 * (SLOW + FAST) * seconds * runs
    quiet, crowded = [
        await Lobby(Basra(cleanup, hosts + count, name).start()).gather(count)
        for count, name in ((FEW_WATCHERS, "The quiet server"), (many, "The crowded server"))
    ]
    await asyncio.sleep(SETTLE_SECONDS)
    cases = [(place, rate) for place in (quiet, crowded) for rate in (SLOW, FAST)]
    costs, updates = defaultdict(list), defaultdict(list)
    for run in range(runs):
        for place, rate in in_turns(cases, run):
            cost, heard = await place.run(rate, seconds)
            costs[place, rate].append(cost)
            updates[place, rate].append(heard)
    await close_all(quiet.watchers + crowded.watchers)
    foretold = [costs[crowded, SLOW][run] + costs[quiet, FAST][run] - costs[quiet, SLOW][run] for run in range(runs)]
    return [
        ratio_row(f"Lobby CPU at {many:,} watchers, against watchers + events", costs[crowded, FAST], foretold, 1.25),
        ratio_row(
            f"  a watcher's updates at {FAST // SLOW} times the events",
            updates[crowded, FAST],
            updates[crowded, SLOW],
            1.25,
        ),
        *(
            detail(f"{len(place.watchers):,} watchers, {rate} tables a second", spread(costs[place, rate], "ms/s"))
            for place, rate in cases
        ),
        detail("an update", f"{mean(watcher.size for watcher in crowded.watchers) / 1000:.1f} KB"),
    ]
