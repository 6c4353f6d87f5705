"""The server's resident memory: what an idle socket holds, and whether ended matches leave anything behind."""

import asyncio
from itertools import combinations
from statistics import median

import psutil

from .basra import Basra, BasraSeat
from .load import MOVES_A_ROUND, BrokenRunError, close_all, each, play, require_intact, rush
from .machine import resident_kb
from .report import Row, detail, say

WARMING_DUELS = 20
# A compressor's memory is not resident until it has been written to.
WINDOW_FILLING_MOVES = 8
READINGS = 20
# Keeping one match's state would cost several times this.
FLAT_KB_A_MATCH = 2
# Daphne forgets a closed connection on a sweep that it makes once a second.
SWEEP_SECONDS = 1.2


async def idle_sockets(cleanup, options):
    """Each socket is a player's at a match in play, so the figure includes half of that match's state."""
    count = options.scaled(1000)
    basra = Basra(cleanup, 2 * (WARMING_DUELS + count))
    prepared = basra.prepare_crowd(WARMING_DUELS + count)
    # These stay connected, so that the others cannot move into memory that they gave up.
    warming = await basra.start().resume_all(prepared[:WARMING_DUELS])
    await rush(warming, MOVES_A_ROUND)
    before = resident_kb(basra.pid)
    crowd = await basra.resume_all(prepared[WARMING_DUELS:])
    await rush(crowd, WINDOW_FILLING_MOVES)
    await asyncio.sleep(SWEEP_SECONDS)
    after = resident_kb(basra.pid)
    require_intact(crowd)
    basra.stop()
    await close_all(warming + crowd)
    each_socket = (after - before) / (2 * count)
    return [
        Row("Memory for each idle socket", f"{each_socket:.1f} KB", "≤ 150 KB", each_socket <= 150),
        detail(f"before and after {2 * count:,} sockets", f"{before / 1000:.1f} MB, {after / 1000:.1f} MB"),
    ]


async def idle_pages(cleanup, options):
    """Each is a different signed-in player's, on a page that has only the socket for notices."""
    count = options.scaled(2000)
    basra = Basra(cleanup, 2 * WARMING_DUELS + count).start()

    async def open_page(_):
        person = basra.someone()
        return await BasraSeat(person).open(basra.port, "/ws/inbox/", person.headers)

    pages = await each(open_page, range(2 * WARMING_DUELS))
    await asyncio.sleep(SWEEP_SECONDS)
    before = resident_kb(basra.pid)
    pages += await each(open_page, range(count))
    await asyncio.sleep(SWEEP_SECONDS)
    each_page = (resident_kb(basra.pid) - before) / count
    basra.stop()
    await close_all(pages)
    return [Row("Memory for each idle signed-in page", f"{each_page:.1f} KB", "≤ 100 KB", each_page <= 100)]


async def ended_matches(cleanup, options):
    """Rated matches of one round, each between new people, from the new-table form to the last socket's close."""
    batch = options.scaled(4000 // READINGS)
    total = batch * READINGS
    basra = Basra(cleanup, 2 * total).start()

    async def whole_match(_):
        duel = await basra.new_duel(target=0)
        await play([duel], 2 * MOVES_A_ROUND, 0)
        require_intact([duel])
        await duel.close()

    readings = []
    for played in range(batch, total + 1, batch):
        await each(whole_match, range(batch), at_once=8)
        await asyncio.sleep(SWEEP_SECONDS)
        readings.append((played, resident_kb(basra.pid)))
        process = psutil.Process(basra.pid)
        held = f"{process.num_fds()} open files, {process.num_threads()} threads"
        say(f"after {played:,} matches: {readings[-1][1] / 1000:.1f} MB, {held}")
    if (finished := basra.census()["finished"]) != total:
        raise BrokenRunError(f"only {finished} of {total} matches finished")
    # Bounded caches fill during the first quarter. The median slope ignores a lone step of the allocator's.
    settled = readings[READINGS // 4 - 1 :]
    slope = median((kb - earlier_kb) / (n - earlier) for (earlier, earlier_kb), (n, kb) in combinations(settled, 2))
    quarters = ", ".join(f"{kb / 1000:.1f}" for _, kb in settled[:: READINGS // 4])
    return [
        Row(
            f"Memory's growth over {total:,} matches played and closed",
            f"{slope:.2f} KB a match",
            f"flat: ≤ {FLAT_KB_A_MATCH} KB",
            slope <= FLAT_KB_A_MATCH,
        ),
        detail("after each quarter of them", f"{quarters} MB"),
    ]
