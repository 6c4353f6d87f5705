"""A crowd plays `expert` while other duels go on, on this code and on an earlier revision."""

import asyncio
import re
import sys
import time
from typing import NamedTuple

from tests.server import ROOT

from .basra import Basra
from .cpu import checked_out
from .latency import ms, summary
from .load import close_all, each, play, require_intact, rush, steady
from .machine import peak_resident_mb
from .report import Row, detail, say

SECONDS_A_MOVE = 5
# `basra serve`, which also prints the effort that each bot's move is sent to the workers with.
SERVE = """
import inspect
from basra_site.cli import main
from games.bots.levels import choose
from games.services.workers.pool import Workers

def submit(self, function, *arguments, submit=Workers.submit, call=inspect.signature(choose).bind, **options):
    if function is choose:
        print(f"effort={call(*arguments).arguments.get('effort', 1)};", flush=True)
    return submit(self, function, *arguments, **options)

Workers.submit = submit
main()
"""


class Run(NamedTuple):
    full_effort: float
    answers: list[float]
    others: list[float]
    worker_mb: float


async def _run(cleanup, options, name, code):
    size, duels = options.scaled(300), options.scaled(100)
    moves = max(1, (options.seconds or 60) // SECONDS_A_MOVE)
    # With no pauses for the animations, a wait is all queue and thought.
    basra = Basra(cleanup, size + 2 * duels, name, code=code, BASRA_TEMPO="0")
    prepared = basra.prepare_crowd(duels)
    server = basra.server.launch(sys.executable, "-c", SERVE, "serve", "--port", "0").wait()
    basra.port = server.port
    crowd = await basra.resume_all(prepared)
    await rush(crowd, 2)

    async def sit(_):
        person = basra.someone()
        seat = await basra.sit(person, await basra.make_table(person, opponents="expert", target=151), seed=True)
        await seat.dealt()
        return seat

    async def move(seat):
        """Gives the seconds until the bot has answered."""
        await seat.until(lambda: seat.moves)
        ply, began = seat.ply, time.perf_counter()
        await seat.send_a_move()
        await seat.until(lambda: seat.ply >= ply + 2 or (seat.ply > ply and seat.moves))
        return time.perf_counter() - began

    async def keep_playing(seat):
        await asyncio.sleep(seat.random.uniform(0, SECONDS_A_MOVE))
        for _ in range(moves):
            answers.append(await move(seat))
            await asyncio.sleep(SECONDS_A_MOVE - answers[-1])

    seats, answers = await each(sit, range(size), at_once=4), []
    # The first move starts the earlier revision's worker.
    await move(seats[0])
    logged = len(server.log)
    with steady():
        others = asyncio.create_task(play(crowd, moves, SECONDS_A_MOVE, on_time=True))
        await each(keep_playing, seats, at_once=size)
        waits = await others
    require_intact(crowd)
    log, worker_mb = server.log[logged:], max(peak_resident_mb(worker.pid) for worker in server.children())
    basra.stop()
    await close_all([*crowd, *seats])
    efforts = [float(effort) for effort in re.findall(r"effort=(.*?);", log)]
    say(f"{name}: {len(efforts):,} moves of expert; {summary(answers)}")
    return Run(max(0, efforts.count(1) - log.count("plays greedily")) / len(efforts), answers, waits, worker_mb)


async def experts(cleanup, options):
    revision = options.revision
    earlier = await _run(cleanup, options, revision, checked_out(cleanup, revision))
    ours = await _run(cleanup, options, "This code", ROOT)
    answer, other = ms(ours.answers, 0.99), ms(ours.others, 0.99)
    crowd = f"{options.scaled(300)} play expert, a move each {SECONDS_A_MOVE} s"
    return [
        Row(f"{crowd}: its moves at full effort", f"{ours.full_effort:.1%}", "100%", ours.full_effort == 1),
        detail(f"  on {revision}", f"{earlier.full_effort:.1%}"),
        Row("  p99 of the wait for its move", f"{answer:.0f} ms", "≤ 3000 ms", answer <= 3000),
        detail(f"  on {revision}", f"{ms(earlier.answers, 0.99):.0f} ms"),
        Row(f"  p99 at {options.scaled(100)} other duels meanwhile", f"{other:.0f} ms", "≤ 100 ms", other <= 100),
        detail(f"  on {revision}", f"{ms(earlier.others, 0.99):.0f} ms"),
        Row("  a worker's peak memory", f"{ours.worker_mb:.0f} MB", "≤ 300 MB", ours.worker_mb <= 300),
        detail(f"  on {revision}", f"{earlier.worker_mb:.0f} MB"),
    ]
