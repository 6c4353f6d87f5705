"""How long a move takes on a crowded server whose lobby is full, watched and changing, as a real one's would be."""

import asyncio

from .basra import Basra
from .latency import SECONDS_A_MOVE, ms, summary
from .load import close_all, play, require_intact, rush, steady
from .lobby import OPEN_TABLES, Lobby
from .report import Row, detail, in_turns, say, spread

WATCHERS = 100
# About as many as end each second, of a thousand duels.
TABLES_A_SECOND = 1


async def busy_site(cleanup, options):
    runs, count = options.runs or 3, options.scaled(1000)
    moves = max(1, (options.seconds or 15) // SECONDS_A_MOVE)
    seconds = moves * SECONDS_A_MOVE
    basra = Basra(cleanup, 2 * count + OPEN_TABLES + WATCHERS + 2 * TABLES_A_SECOND * seconds * runs)
    prepared = basra.prepare_crowd(count)
    crowd = await basra.start().resume_all(prepared)
    lobby = await Lobby(basra).gather(WATCHERS)
    await rush(crowd, 2)
    p99 = {True: [], False: []}
    for run in range(runs):
        for changing in in_turns((False, True), run):
            events = [lobby.run(TABLES_A_SECOND, seconds)] if changing else []
            with steady():
                waits, *_ = await asyncio.gather(play(crowd, moves, SECONDS_A_MOVE, on_time=True), *events)
            require_intact(crowd)
            say(f"the lobby {'changing' if changing else 'still'}: {summary(waits)}")
            p99[changing].append(ms(waits, 0.99))
    basra.stop()
    await close_all(crowd + lobby.watchers)
    ratios = [changing / still for changing, still in zip(p99[True], p99[False], strict=True)]
    return [
        Row(f"p99 at {count:,} duels while the lobby changes, against a still one", spread(ratios, "×")),
        detail("changing", spread(p99[True], "ms")),
        detail("still", spread(p99[False], "ms")),
    ]
