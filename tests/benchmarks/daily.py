"""A crowd starts the day's first board together, while other tables play on; and the standings of a large day."""

import asyncio
import time

from .basra import Basra
from .latency import ms, summary
from .load import close_all, each, play, require_intact, rush, steady
from .report import Row, detail

SECONDS_A_MOVE = 5


async def daily(cleanup, options):
    size, duels, seconds = options.scaled(200), options.scaled(100), options.seconds or 60
    basra = Basra(cleanup, size + 2 * duels)
    prepared = basra.prepare_crowd(duels)
    crowd = await basra.start().resume_all(prepared)
    await rush(crowd, 2)
    answers = []

    async def play_board(person):
        seat = await basra.sit(person, (await basra.post(person, "/daily/")).headers["Location"])
        await seat.dealt()
        await asyncio.sleep(seat.random.uniform(0, SECONDS_A_MOVE))
        for _ in range(seconds // SECONDS_A_MOVE):
            ply, began = seat.ply, time.perf_counter()
            await seat.send_a_move()
            await seat.until(lambda ply=ply: seat.ply >= ply + 2)
            answers.append(time.perf_counter() - began)
            await asyncio.sleep(SECONDS_A_MOVE - answers[-1])
        return seat

    with steady():
        others = asyncio.create_task(play(crowd, seconds // SECONDS_A_MOVE, SECONDS_A_MOVE, on_time=True))
        seats = await each(play_board, [basra.someone() for _ in range(size)], at_once=size)
        waits = await others
    require_intact(crowd)
    basra.stop()
    await close_all([*crowd, *seats])
    answer, other = ms(answers, 0.99), ms(waits, 0.99)
    return [
        Row(
            f"{size} play the day's first board: p99 of the bot's answer",
            f"{answer:.0f} ms",
            "≤ 3000 ms",
            answer <= 3000,
        ),
        detail("with its pause for the animations", summary(answers)),
        Row(f"  p99 at {duels} other duels meanwhile", f"{other:.0f} ms", "≤ 500 ms", other <= 500),
    ]


async def standings(cleanup, options):
    basra = Basra(cleanup, 0)
    (few, _), (many, seconds) = (basra.furnish("daily_entrants", count=count) for count in (10, options.scaled(50_000)))
    return [
        Row(
            f"Queries for the standings of {options.scaled(50_000):,} entrants",
            str(many),
            f"{few}, as for 10",
            many == few,
        ),
        detail("to work them out", f"{seconds:.2f} s"),
    ]
