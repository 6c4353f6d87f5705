"""Server CPU for a move: against boardgame.io, against the number of sockets, and against the match's length.

Every run plays whole rounds at one steady rate, so each has the same mix of moves and the same share of the
server's background work. Making tables, connecting and warming up are outside the measured time.
"""

import asyncio
import subprocess
import tempfile
import time
from collections import defaultdict

from tests.cluster.daemons import NotInstalledError, Postgres, Redis
from tests.server import ROOT, postgres_database

from .basra import Basra, started
from .load import MOVES_A_ROUND, BrokenRunError, close_all, each, play, require_intact, rush
from .machine import cpu_seconds
from .report import detail, in_turns, ratio_row, say, spread
from .rival import Rival, installed_modules

RUNS = 5
DUELS = 20
# Node compiles its hot paths over the first few thousand moves, and Basra fills its caches.
WARM_UPS = 2
# boardgame.io saves a move after it has sent it.
SETTLE_SECONDS = 0.1


class Meter:
    """One side of a comparison. `costs` has each process's milliseconds of CPU a move, a value for each run."""

    def __init__(self, name, server, **others):
        self.name, self.server = name, server
        self.pids = {"server": server.pid, **others}
        self.costs = defaultdict(list)
        self.slow_runs = 0

    async def run(self, duels, moves, rate):
        await asyncio.sleep(SETTLE_SECONDS)
        before, began = {name: cpu_seconds(pid) for name, pid in self.pids.items()}, time.perf_counter()
        made = len(await play(duels, moves, len(duels) / rate if rate else 0))
        took = time.perf_counter() - began
        await asyncio.sleep(SETTLE_SECONDS)
        require_intact(duels)
        for name, pid in self.pids.items():
            self.costs[name].append(1000 * (cpu_seconds(pid) - before[name]) / made)
        self.slow_runs += made / took < 0.9 * rate
        say(f"{self.name}: {self.costs['server'][-1]:.2f} ms a move, {made} moves at {made / took:.0f} a second")

    def details(self):
        rows = [
            detail(self.name if name == "server" else f"  and in {name}", spread(costs, "ms"))
            for name, costs in self.costs.items()
        ]
        if self.slow_runs:
            rows.append(detail("  fell behind the rate", f"in {self.slow_runs} runs; try a lower --rate"))
        return rows


def compared(measure, meter, yardstick, most):
    verdict = ratio_row(measure, meter.costs["server"], yardstick.costs["server"], most)
    return [verdict, *meter.details(), *yardstick.details()]


async def new_duels(server, count):
    return await each(lambda _: server.new_duel(), range(count), at_once=4)


async def first_rounds(meters, options):
    """In each run, each server deals new matches and plays their first round."""
    sent = dict.fromkeys(meters, 0)
    for run in range(-WARM_UPS, options.runs or RUNS):
        for meter in in_turns(meters, run):
            duels = await new_duels(meter.server, options.scaled(DUELS))
            await (rush(duels, MOVES_A_ROUND) if run < 0 else meter.run(duels, MOVES_A_ROUND, options.rate))
            sent[meter] += sum(duel.sent for duel in duels)
            await close_all(duels)
    for meter in meters:
        if (stored := meter.server.stored_moves()) != sent[meter]:
            raise BrokenRunError(f"{meter.name} stored {stored} of {sent[meter]} moves")


def people_for_first_rounds(options):
    return 2 * options.scaled(DUELS) * (WARM_UPS + (options.runs or RUNS))


async def against_rival(cleanup, options, measure, most, start_basra):
    modules = None if options.alone else installed_modules()
    ours, postgres = start_basra()
    if options.alone:
        await first_rounds([ours], options)
        return ours.details()
    postgres = postgres or started(cleanup, Postgres())
    rival = Rival(cleanup, modules, postgres_database(postgres.url, "boardgame"))
    theirs = Meter("boardgame.io on PostgreSQL", rival, PostgreSQL=postgres.process.pid)
    await first_rounds([ours, theirs], options)
    return compared(measure, ours, theirs, most)


async def on_sqlite(cleanup, options):
    def start():
        return Meter("Basra on SQLite", Basra(cleanup, people_for_first_rounds(options)).start()), None

    return await against_rival(cleanup, options, "CPU a move on SQLite, against boardgame.io", 0.6, start)


async def on_cluster(cleanup, options):
    def start():
        postgres, redis = started(cleanup, Postgres()), started(cleanup, Redis())
        addresses = {"DATABASE_URL": postgres_database(postgres.url, "basra"), "REDIS_URL": redis.url}
        basra = Basra(cleanup, people_for_first_rounds(options), **addresses).start()
        return Meter(
            "Basra on PostgreSQL and Redis", basra, PostgreSQL=postgres.process.pid, Redis=redis.process.pid
        ), postgres

    return await against_rival(cleanup, options, "CPU a move on PostgreSQL and Redis, against boardgame.io", 1.6, start)


def checked_out(cleanup, revision):
    """A folder with that revision's code, which runs on the packages installed here."""
    folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="basra-revision-"))
    archive = subprocess.run(["git", "archive", revision], cwd=ROOT, capture_output=True)
    if archive.returncode:
        raise NotInstalledError(f"git has no revision {revision} here")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


async def against_revision(cleanup, options):
    people, code = people_for_first_rounds(options), checked_out(cleanup, options.revision)
    earlier = Meter(options.revision, Basra(cleanup, people, options.revision, code=code).start())
    ours = Meter("This code", Basra(cleanup, people).start())
    await first_rounds([ours, earlier], options)
    return compared(f"CPU a move on SQLite, against {options.revision}", ours, earlier, 1.05)


async def sockets(cleanup, options):
    """Two servers take moves at the same rate: one from ten duels, the other from a thousand."""
    runs, few, many = options.runs or RUNS, 10, options.scaled(1000)
    large = Basra(cleanup, 2 * many, "The crowded server")
    prepared = large.prepare_crowd(many)
    small = Basra(cleanup, 2 * few * (runs + 1), "The quiet server").start()
    await rush(warming := await new_duels(small, few), 2 * MOVES_A_ROUND)
    await close_all(warming)
    crowd = await large.start().resume_all(prepared)
    await rush(crowd, 2)
    crowded, quiet = Meter(f"at {2 * many:,} sockets", large), Meter(f"at {2 * few} sockets", small)
    for run in range(runs):
        for meter in in_turns((crowded, quiet), run):
            duels = crowd if meter is crowded else await new_duels(small, few)
            # Or the crowd, silent during the other's run, would be owed more heartbeats than in steady play.
            await rush(duels, 1 if meter is crowded else 2)
            await meter.run(duels, max(1, 1000 // many) if meter is crowded else 2 * MOVES_A_ROUND, options.rate)
            if meter is quiet:
                await close_all(duels)
    await close_all(crowd)
    return compared(f"CPU a move at {2 * many:,} sockets, against {2 * few}", crowded, quiet, 1.15)


async def rounds(cleanup, options):
    """Lebanese to 151, whose rounds score little. The matches are chosen to outlast the tenth, as they do the first."""
    runs, count = options.runs or RUNS, options.scaled(DUELS)
    basra = Basra(cleanup, 4 * count * (runs + 1))
    late, early = (
        basra.prepare([played * MOVES_A_ROUND] * count * (runs + 1), "lebanese", most_points=115) for played in (9, 0)
    )
    basra.start()
    tenth, first = Meter("in the tenth round", basra), Meter("in the first round", basra)
    for run in range(-1, runs):
        for meter, prepared in in_turns(((tenth, late), (first, early)), run):
            duels = await basra.resume_all([prepared.pop() for _ in range(count)])
            await (rush(duels, MOVES_A_ROUND) if run < 0 else meter.run(duels, MOVES_A_ROUND, options.rate))
            await close_all(duels)
    return compared("CPU a move in the tenth round, against the first", tenth, first, 1.1)
