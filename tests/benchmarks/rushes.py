"""Many people doing the same thing in the same second. Each runs on SQLite, and on PostgreSQL with Redis.

The rate limits are on, as on a real site, and everyone comes from one address.

Twenty other duels play through every rush but the restart. Quick match is bound by the process's one core and has no
hot spot: under `perf`, the interpreter took two thirds, and the kernel a fifth, mostly in waking threads.
"""

import asyncio
import time
from collections import Counter
from contextlib import ExitStack
from functools import wraps

from tests.clients import PASSWORD
from tests.review.long_records import long_record

from .basra import Basra, Person, cluster
from .crowd import BYSTANDERS, OldPage, all_seated, bystanders, close_pages, fetch
from .load import MOVES_A_ROUND, BrokenRunError, close_all
from .machine import cpu_seconds, peak_resident_mb
from .report import Row, detail, say

POLL_SECONDS = 1.5
VISITOR = Person(0, "", "en")


def on_each_setup(rush):
    """The rush gets a function that makes its server, given the number of people."""

    @wraps(rush)
    async def measure(cleanup, options):
        rows = []
        for setup in options.setups:
            with ExitStack() as own_cleanup:
                addresses = cluster(own_cleanup) if setup == "cluster" else {}

                def make(people, addresses=addresses, own_cleanup=own_cleanup):
                    return Basra(own_cleanup, people + 2 * BYSTANDERS, BASRA_RATE_LIMITS="on", **addresses)

                first, *rest = await rush(make, options)
            rows += [first._replace(measure=f"{first.measure} ({setup})"), *rest]
        return rows

    return measure


def statuses(answers):
    return ", ".join(f"{count} × {status}" for status, count in Counter(one.status for one in answers).items())


async def restart_under(basra, prepared, thought):
    """Kill the server under these duels' pages and start it again. Gives how many were back, and in how long."""
    basra.start()
    pages = [OldPage(basra.port, path, person, thought) for path, *people in prepared for person in people]
    try:
        if (await all_seated(pages, 0, 60))[0] < len(pages):
            raise BrokenRunError("the crowd could not be seated before the restart")
        basra.server.kill()
        killed_at = time.perf_counter()
        await asyncio.to_thread(basra.start)
        starting = time.perf_counter() - killed_at
        back, took = await all_seated(pages, killed_at, 60)
        # Long enough for every clock that the restart renewed to have run out, if it was going to.
        await asyncio.sleep(4 * thought - (took - starting))
        return back, took - starting
    finally:
        await close_pages(pages)


@on_each_setup
async def restart(make, options):
    count = options.scaled(1000)
    basra = make(2 * count)
    prepared = basra.prepare([number % (2 * MOVES_A_ROUND) for number in range(count)], "lebanese", pace=15)
    back, took = await restart_under(basra, prepared, thought=5)
    timeouts = basra.census()["timeout"]
    met = back == 2 * count and took <= 20
    return [
        Row(f"{2 * count:,} players reconnect", f"{back:,} back in {took:.1f} s", "all in 20 s", met),
        Row("  clocks that ran out, at 15 s a turn", str(timeouts), "0", not timeouts),
    ]


@on_each_setup
async def sign_in(make, options):
    count = options.scaled(300)
    basra = make(0)
    names = basra.furnish("accounts", count=count, password=PASSWORD)

    async def one(number):
        await asyncio.sleep(3 * number / count)
        fields = {"login": names[number], "password": PASSWORD}
        return await fetch(basra.port, "/accounts/login/", VISITOR.headers, fields)

    async with bystanders(basra.start()) as others:
        answers = await asyncio.gather(*map(one, range(count)))
    succeeded, memory = sum(answer.status == 302 for answer in answers), peak_resident_mb(basra.pid)
    return [
        Row(f"{count} sign-ins in 3 s", f"{succeeded} succeeded", "all", succeeded == count),
        Row("  the server's most memory", f"{memory:.0f} MB", "< 300 MB", memory < 300),
        detail("the longest wait", f"{max(answer.seconds for answer in answers):.1f} s"),
        *others,
    ]


@on_each_setup
async def quick_match(make, options):
    return await _quick_match(make, options, with_pages=False)


@on_each_setup
async def quick_match_with_pages(make, options):
    return await _quick_match(make, options, with_pages=True)


async def seek_and_sit(basra, person, with_pages=False):
    """The polls, the socket and the seed, until the deal. A browser also loads the waiting page and the table's."""
    if with_pages:
        await fetch(basra.port, "/play/quick/", person.headers)
    while True:
        answer = await fetch(basra.port, "/play/quick/", person.headers, {"preset": "classic"})
        if path := answer.headers.get("Location"):
            break
        await asyncio.sleep(POLL_SECONDS - answer.seconds % POLL_SECONDS)
    if with_pages:
        await fetch(basra.port, path, person.headers)
    seat = await basra.sit(person, path, seed=True)
    await seat.dealt()
    return path, seat


async def _quick_match(make, options, with_pages):
    count = 2 * options.scaled(200)
    basra, tables, seats = make(count), Counter(), []

    async def one(person):
        path, seat = await seek_and_sit(basra, person, with_pages)
        tables[path] += 1
        seats.append(seat)
        return time.perf_counter() - began

    async with bystanders(basra.start()) as others:
        began, cpu = time.perf_counter(), cpu_seconds(basra.pid)
        people = [asyncio.wait_for(one(basra.someone()), 70) for _ in range(count)]
        results = await asyncio.gather(*people, return_exceptions=True)
        cpu = cpu_seconds(basra.pid) - cpu
    await close_all(seats)
    dealt = [took for took in results if isinstance(took, float)]
    lonely = basra.furnish("quick_tables") - sum(players == 2 for players in tables.values())
    took = max(dealt, default=70)
    met = len(dealt) == count and took <= 15
    return [
        Row(
            f"{count} press quick match{', loading both pages' * with_pages}",
            f"{len(dealt)} dealt in {took:.1f} s",
            "all in 15 s",
            met,
        ),
        Row("  tables that reached only one player", str(lonely), "0", not lonely),
        detail("server CPU", f"{cpu:.1f} s"),
        *others,
    ]


@on_each_setup
async def endings(make, options):
    count = options.scaled(100)
    basra = make(2 * count)
    prepared = basra.prepare([-1] * count, target=101)

    async def end_and_review(duel, path):
        await duel.move()
        if not all(seat.ended for seat in duel.seats):
            raise BrokenRunError("a last move did not end its match")
        ended = time.perf_counter() - began
        pages = (fetch(basra.port, path + "review/", seat.person.headers) for seat in duel.seats)
        return ended, await asyncio.gather(*pages)

    duels = await basra.start().resume_all(prepared)
    async with bystanders(basra) as others:
        began = time.perf_counter()
        results = await asyncio.gather(*map(end_and_review, duels, [path for path, *_ in prepared]))
    await close_all(duels)
    answers = [answer for _, pages in results for answer in pages]
    slowest = max(answer.seconds for answer in answers)
    met = slowest <= 5 and all(answer.status == 200 for answer in answers)
    return [
        Row(
            f"{count} matches end, and open their reviews",
            f"{statuses(answers)}, the slowest in {slowest:.1f} s",
            "all in 5 s",
            met,
        ),
        detail("the last match ended after", f"{max(ended for ended, _ in results):.1f} s"),
        *others,
    ]


@on_each_setup
async def long_review(make, options):
    basra = make(1)
    owner = basra.someone()
    records = {rounds: long_record(rounds) for rounds in (3, 100)}
    basra.start()
    paths = {
        rounds: (await basra.post(owner, "/records/", text=record)).headers["Location"]
        for rounds, record in records.items()
    }

    async def ten_visitors(path, plies):
        cpu = cpu_seconds(basra.pid)
        pages = (fetch(basra.port, f"{path}?ply={plies * number // 10}", VISITOR.headers) for number in range(10))
        answers = await asyncio.gather(*pages)
        if {answer.status for answer in answers} != {200}:
            raise BrokenRunError(f"the reviews were answered with {statuses(answers)}")
        return (cpu_seconds(basra.pid) - cpu) / 10, max(answer.size for answer in answers)

    await ten_visitors(paths[3], 0)
    (short_cpu, short_size), (cpu, size) = [await ten_visitors(paths[n], n * MOVES_A_ROUND) for n in (3, 100)]
    async with bystanders(basra) as others:
        answers = []
        for _ in range(20):
            answers += await asyncio.gather(*(fetch(basra.port, paths[100], VISITOR.headers) for _ in range(10)))
    is_limited = any(answer.status == 429 for answer in answers)
    return [
        Row(
            "A review of 100 rounds, against 3: CPU",
            f"{cpu / short_cpu:.1f} ×: {1000 * cpu:.0f} ms",
            "≤ 2 ×",
            cpu <= 2 * short_cpu,
        ),
        Row("  size", f"{size / short_size:.1f} ×: {size // 1000} KB", "≤ 2 ×", size <= 2 * short_size),
        Row("  200 views by visitors", statuses(answers), "some 429", is_limited),
        *others,
    ]


@on_each_setup
async def overload(make, options):
    """Far more pages than the server can draw in time."""
    count = options.scaled(6000)
    basra = make(0).start()

    async def health():
        return (await fetch(basra.port, "/healthz", {})).status

    async def one(number):
        await asyncio.sleep(10 * number / count)
        return await fetch(basra.port, "/rules/", VISITOR.headers)

    async with bystanders(basra) as others:
        flood = asyncio.gather(*map(one, range(count)))
        await asyncio.sleep(9)
        during = await health()
        answers = await flood
    ended = time.perf_counter()
    while await health() != 200 and time.perf_counter() - ended < 30:
        await asyncio.sleep(0.5)
    say(f"/healthz gave {during} in the flood")
    shed = sorted(one.seconds for one in answers if one.status == 503 and "Retry-After" in one.headers)
    answered = len(shed) + sum(answer.status == 200 for answer in answers) == count
    return [
        Row(f"{count:,} pages in 10 s", statuses(answers), "200, or 503 with Retry-After", answered and bool(shed)),
        detail("the median 503 took", f"{shed[len(shed) // 2]:.2f} s" if shed else "none"),
        Row(
            "  /healthz during it, and after",
            f"{during}, then {await health()}",
            "503, then 200",
            (during, await health()) == (503, 200),
        ),
        *(row._replace(target="", met=None) for row in others),
    ]
