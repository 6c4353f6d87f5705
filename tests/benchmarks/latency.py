"""How long a move takes to reach the opponent on a crowded server, and with bots and an analysis at work."""

import asyncio
import time
from statistics import median

from games.services.workers.pool import workers
from tests.review.long_records import long_record

from .basra import Basra
from .load import MOVES_A_ROUND, BrokenRunError, close_all, each, play, require_intact, rush, steady
from .machine import cpu_seconds
from .report import Row, detail, in_turns, percentile, ratio_row, say, spread

SECONDS_A_MOVE = 5
IDLE_SECONDS_A_MOVE = 0.05
EXPERT_TABLES = 20
# Of 100 rounds each, asked for together, so that one is still running when the run ends.
ANALYSES = 12 * workers.size


def ms(waits, share):
    return 1000 * percentile(waits, share)


def summary(waits):
    return (
        f"median {ms(waits, 0.5):.1f}, p90 {ms(waits, 0.9):.1f}, p99 {ms(waits, 0.99):.1f}, most {ms(waits, 1):.0f} ms"
    )


async def idle_waits(basra):
    """Two rounds of the only duel on a warm server."""
    warming = await each(lambda _: basra.new_duel(), range(5))
    await rush(warming, MOVES_A_ROUND)
    await close_all(warming)
    duel = await basra.new_duel()
    with steady():
        waits = await play([duel], 2 * MOVES_A_ROUND, IDLE_SECONDS_A_MOVE)
    require_intact([duel])
    await duel.close()
    say(f"idle: {summary(waits)}")
    return waits


async def duels(cleanup, options):
    return await crowded_duels(lambda people, name: Basra(cleanup, people, name), options)


async def crowded_duels(make, options):
    """The idle median comes from a second server, before the crowded one starts and after it stops."""
    count, moves = options.scaled(1000), max(1, (options.seconds or 120) // SECONDS_A_MOVE)
    basra, alone = make(2 * count, "Basra"), make(24, "The idle server").start()
    prepared = basra.prepare_crowd(count)
    before = basra.census()
    idle = await idle_waits(alone)
    crowd = await basra.start().resume_all(prepared)
    await rush(crowd, 2)
    say(f"{count:,} duels play for {moves * SECONDS_A_MOVE} s")
    with steady() as lags:
        cpu = cpu_seconds(basra.pid)
        waits = await play(crowd, moves, SECONDS_A_MOVE, on_time=True)
        cpu = cpu_seconds(basra.pid) - cpu
    say(f"{len(waits):,} of {count * moves:,} moves were sent in time: {summary(waits)}")
    dropped = sum(seat.dropped for duel in crowd for seat in duel.seats)
    after = basra.census()
    unstored = sum(duel.sent for duel in crowd) - (after["person"] - before["person"])
    lost = max(abs(unstored), sum(duel.lost for duel in crowd)) + after["timeout"]
    basra.stop()
    await close_all(crowd)
    idle += await idle_waits(alone)
    ratio = ms(waits, 0.99) / ms(idle, 0.5)
    return [
        Row(f"{count:,} duels for {moves * SECONDS_A_MOVE} s: moves lost", f"{lost} of {len(waits):,}", "0", not lost),
        Row("  sockets dropped", f"{dropped} of {2 * count:,}", "0", not dropped),
        Row("  p99 from move to opponent, against the idle median", f"{ratio:.1f} ×", "≤ 15 ×", ratio <= 15),
        detail("under load", summary(waits)),
        detail("idle", summary(idle)),
        detail("server CPU", f"{cpu / moves / SECONDS_A_MOVE:.0%} of a core, {1000 * cpu / len(waits):.2f} ms a move"),
        detail("the load generator's own lateness", summary(lags)),
    ]


class Company:
    """People who answer `expert` bots at once, which keeps those as busy as they can be, and analyses."""

    def __init__(self, basra):
        self.basra, self.owner, self.uploads = basra, basra.someone(), []
        self.bot_moves, self.graded = [], []

    async def upload(self):
        record = long_record(100)
        for number in range(ANALYSES):
            done = await self.basra.post(self.owner, "/records/", text=record.replace("mona", f"north{number}"))
            self.uploads.append(done.headers["Location"])

    async def arrive(self):
        self.tables = await each(self._sit_with_expert, range(EXPERT_TABLES), at_once=4)
        self.players = [asyncio.create_task(self._answer(seat)) for _, seat in self.tables]
        for path in self.uploads:
            await self.basra.post(self.owner, path + "analysis/")
        await asyncio.sleep(SECONDS_A_MOVE)
        self.first_plies = self._plies()

    def _plies(self):
        return sum(seat.ply for _, seat in self.tables)

    async def _sit_with_expert(self, _):
        person = self.basra.someone()
        path = await self.basra.make_table(person, opponents="expert", target=151)
        seat = await self.basra.sit(person, path, seed=True)
        await seat.dealt()
        return path, seat

    async def _answer(self, seat):
        while not seat.ended:
            ply = seat.ply
            if seat.moves:
                await seat.send_a_move()
            await seat.until(lambda ply=ply: seat.ply > ply or seat.ended)

    async def leave(self):
        self.bot_moves.append((self._plies() - self.first_plies) / 2)
        for player in self.players:
            if player.done():
                player.result()
            player.cancel()
        graded, to_do = self.basra.furnish("stop_analyses")
        if not to_do:
            raise BrokenRunError("the analyses ended before the run did; use fewer --seconds")
        self.graded.append(graded)
        for path, seat in self.tables:
            if not seat.ended:
                await self.basra.post(seat.person, path + "resign/")
            await seat.close()
        await self._until_workers_rest()

    async def _until_workers_rest(self):
        for _ in range(60):
            before, began = cpu_seconds(self.basra.pid), time.perf_counter()
            await asyncio.sleep(0.5)
            if cpu_seconds(self.basra.pid) - before < 0.25 * (time.perf_counter() - began):
                return
        raise BrokenRunError("the server stayed busy after its bots and analyses had stopped")


async def bots(cleanup, options):
    runs, count = options.runs or 3, options.scaled(500)
    moves = max(1, (options.seconds or 20) // SECONDS_A_MOVE)
    basra = Basra(cleanup, 2 * count + 1 + EXPERT_TABLES * runs)
    company = Company(basra)
    prepared = basra.prepare_crowd(count)
    crowd = await basra.start().resume_all(prepared)
    await company.upload()
    waits = {True: [], False: []}
    for run in range(runs):
        for with_company in in_turns((False, True), run):
            if with_company:
                await company.arrive()
            await rush(crowd, 1 if run else 2)
            with steady() as lags:
                waits[with_company].append(await play(crowd, moves, SECONDS_A_MOVE, on_time=True))
            require_intact(crowd)
            say(
                f"{'with' if with_company else 'without'} bots: {summary(waits[with_company][-1])}; "
                f"the load generator's own p99 lateness {ms(lags, 0.99):.1f} ms"
            )
            if with_company:
                await company.leave()
    await close_all(crowd)
    busy, calm = ([ms(run, 0.99) for run in waits[with_company]] for with_company in (True, False))
    work = f"{median(company.bot_moves):.0f} bots' moves, {median(company.graded):.0f} moves graded"
    return [
        ratio_row(f"p99 at {count} duels with {EXPERT_TABLES} expert tables and an analysis", busy, calm, 2),
        detail("with them", spread(busy, "ms")),
        detail("without them", spread(calm, "ms")),
        detail(f"their work in a run of {moves * SECONDS_A_MOVE} s", work),
    ]
