"""A Swiss round of 256 is paired and dealt, while other tables play on."""

import asyncio
import time

from .basra import Basra
from .latency import ms, summary
from .load import close_all, each, play, require_intact, rush, steady
from .report import Row, detail

SECONDS_A_MOVE, MOVES = 1, 20


async def swiss(cleanup, options):
    """Its fifth round, after four with random results, since the first has only one score to match."""
    size, duels = 2 * options.scaled(128), options.scaled(100)
    basra = Basra(cleanup, 1 + size + 2 * duels)
    organiser, players = basra.someone(), {person.id: person for person in (basra.someone() for _ in range(size))}
    code = basra.furnish("swiss", organiser=organiser.id, players=list(players), played=4)
    prepared = basra.prepare_crowd(duels)
    crowd = await basra.start().resume_all(prepared)
    await rush(crowd, 2)
    pages = dict(
        zip(players, await each(lambda one: basra.listen(one, f"/ws/t/{code}/"), players.values()), strict=True)
    )

    async def go_to_table(person):
        path = await pages[person.id].called_to()
        told = time.perf_counter()
        await pages[person.id].close()
        await basra.get(person, path)
        seat = await basra.sit(person, path, seed=True)
        await seat.dealt()
        return seat, told, time.perf_counter()

    with steady():
        others = asyncio.create_task(play(crowd, MOVES, SECONDS_A_MOVE, on_time=True))
        began = time.perf_counter()
        await basra.post(organiser, f"/t/{code}/start/", after=4)
        seats, told, dealt = zip(*await asyncio.gather(*map(go_to_table, players.values())), strict=True)
        waits = (await others)[: duels * (1 + int(max(dealt) - began))]
    require_intact(crowd)
    basra.stop()
    await close_all([*crowd, *seats])
    pairing, dealing = min(told) - began, max(dealt) - min(told)
    return [
        Row(f"A Swiss round of {size}: paired", f"{pairing:.1f} s", "≤ 10 s", pairing <= 10),
        Row("  and then all dealt", f"{dealing:.1f} s", "≤ 10 s", dealing <= 10),
        Row(f"  p99 at {duels} other duels meanwhile", f"{ms(waits, 0.99):.0f} ms", "≤ 500 ms", ms(waits, 0.99) <= 500),
        detail("their moves", summary(waits)),
    ]
