"""How long a player waits for an analysis, beside an earlier revision: alone, in a crowd, and behind long uploads.

No match is analysed before its review is opened, which is the worst case. Each page does what its own scripts would.
"""

import asyncio
import json
import re
import time
from contextlib import ExitStack, suppress
from math import inf, isinf
from statistics import median

import psutil

from tests.review.long_records import long_record

from .basra import Basra
from .cpu import checked_out
from .crowd import BYSTANDERS, BYSTANDERS_SECONDS_A_MOVE, bystanders, fetch
from .load import BrokenRunError, Client
from .report import Row, detail, ratio_row, say, spread

LONGEST_SECONDS = 60
POLL_SECONDS = 1
HTMX = {"HX-Request": "true"}
KINDS = {"duel": {"players": 2}, "teams": {"players": 4, "teams": True, "preset": "egyptian"}}

_WAITS = re.compile(rb'data-waits="([^"]+)"')
# Every revision's stories can play these, and with the same secret they play the same match.
_MATCHES = """
from django.conf import settings
settings.AUTO_ANALYSIS = False
for ids, options in {wanted!r}:
    print(finished(*(User.objects.get(pk=pk) for pk in ids), **options).code)
"""


class Waiter(Client):
    is_told = False

    async def read(self, frame):
        self.is_told |= frame.startswith(b"{") and not json.loads(frame)["running"]


class Site:
    """A server of one revision, with a warm worker."""

    def __init__(self, cleanup, options, revision, players):
        code = {"code": checked_out(cleanup, revision)} if revision else {}
        people = 2 + players + 2 * BYSTANDERS
        # Or idle workers would have analysed the matches before their reviews are opened.
        self.basra = Basra(cleanup, people, revision or "This code", BASRA_AUTO_ANALYSIS="off", **code)
        self.name, self.is_ours = self.basra.name, not revision
        self.target, self.bound = options.scaled(101), options.seconds or LONGEST_SECONDS

    def matches(self, wanted):
        """For each kind and secret, a review's path and one of its players."""
        tables = [[self.basra.someone() for _ in range(KINDS[kind]["players"])] for kind, _ in wanted]
        stories = [
            ([person.id for person in people], {"target": self.target, "secret": secret, **KINDS[kind]})
            for people, (kind, secret) in zip(tables, wanted, strict=True)
        ]
        codes = self.basra.server.run(_MATCHES.format(wanted=stories)).split()
        return [(f"/m/{code}/review/", people[0]) for code, people in zip(codes, tables, strict=True)]

    async def start(self):
        self.basra.start()
        if self.is_ours:
            self.basra.server.wait_for_bots()
        owner = self.basra.someone()
        path = await self.upload(owner, long_record(1))
        await self.basra.post(owner, path + "analysis/")
        await self._review(path, owner)

    async def upload(self, owner, record):
        return (await self.basra.post(owner, "/records/", text=record)).headers["Location"]

    async def _get(self, path, person, headers=None):
        answer = await fetch(self.basra.port, path, person.headers | (headers or {}))
        if answer.status != 200:
            raise BrokenRunError(f"{path} was answered with {answer.status}")
        return answer

    async def _review(self, path, person):
        page = await self._get(path, person)
        if b'id="chart"' in page.body:
            return
        if waits := _WAITS.search(page.body):
            waiter = await Waiter().open(self.basra.port, waits[1].decode(), person.headers)
            try:
                await waiter.until(lambda: waiter.is_told, patience=None)
            except BaseException:
                await waiter.close()
                raise
        else:
            while "review:analysed" not in str(page.headers):
                await asyncio.sleep(POLL_SECONDS)
                page = await self._get(path + "analysis/", person, HTMX)
        step = await self._get(path + "?ply=1&listed=none&findings=", person, HTMX)
        if b'id="chart"' not in page.body + step.body or b'class="sign ' not in step.body:
            raise BrokenRunError(f"the review at {path} ended without its findings")

    async def seconds_for(self, path, person):
        """From opening a review until all of it is there; infinite if that is over the bound."""
        began = time.perf_counter()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._review(path, person), self.bound)
            return time.perf_counter() - began
        return inf

    def told(self, seconds):
        return f"over {self.bound} s" if isinf(seconds) else f"{seconds:.2f} s"

    def workers_seconds(self):
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process(self.basra.pid).children())

    async def among_duels(self, work):
        """What the work gives, and the rows of the other duels."""
        async with bystanders(self.basra, most=0.1) as others:
            await asyncio.sleep(BYSTANDERS_SECONDS_A_MOVE)
            result = await work()
        if not self.is_ours:
            others = [detail(f"{self.name}: p99 of the other duels", others[0].figure)]
        return result, others


async def on_both(options, players, measure):
    """One server at a time, since the earlier one may be left with hours of work."""
    results = []
    for revision in (None, options.revision):
        with ExitStack() as cleanup:
            results.append(await measure(Site(cleanup, options, revision, players)))
    return results


async def alone(_cleanup, options):
    runs, rows = options.runs or 3, []

    async def measure(site, kind):
        reviews = site.matches([(kind, secret) for secret in range(runs)])
        await site.start()

        async def one_by_one():
            waits, overheads = [], []
            for review in reviews:
                before = site.workers_seconds()
                waits.append(await site.seconds_for(*review))
                overheads.append(waits[-1] - (site.workers_seconds() - before))
                say(f"{site.name}, {kind}: {site.told(waits[-1])}")
            if inf in waits:
                raise BrokenRunError(f"{site.name} took over {site.bound} s; give more --seconds")
            return waits, overheads

        return await site.among_duels(one_by_one)

    for kind in KINDS:
        both = await on_both(options, 4 * runs, lambda site, kind=kind: measure(site, kind))
        ((ours, overheads), others), ((earlier, _), earlier_others) = both
        rows += [
            ratio_row(f"A review to {options.scaled(101)} ({kind}), against {options.revision}", ours, earlier, 0.125),
            detail("this code", spread(ours, "s")),
            detail("  of which not the workers' CPU", spread(overheads, "s")),
            detail(options.revision, spread(earlier, "s")),
            *others,
            *earlier_others,
        ]
    return rows


async def together(_cleanup, options):
    count = options.scaled(30)

    async def measure(site):
        reviews = site.matches([("duel", secret) for secret in range(count)])
        await site.start()
        waits, others = await site.among_duels(lambda: asyncio.gather(*(site.seconds_for(*one) for one in reviews)))
        if not site.is_ours:
            first_and_last = f"{site.told(min(waits))}; {site.told(max(waits))}"
            return [detail(f"{site.name}: the first; the last", first_and_last), *others]
        return [
            Row(f"{count} reviews opened together: the first", site.told(min(waits)), "≤ 2 s", min(waits) <= 2),
            Row("  the last", site.told(max(waits)), "≤ 20 s", max(waits) <= 20),
            *others,
        ]

    return [row for rows in await on_both(options, 2 * count, measure) for row in rows]


async def behind_uploads(_cleanup, options):
    count, rounds, runs = options.scaled(20), options.scaled(100), options.runs or 3
    record = long_record(rounds)

    async def measure(site):
        # One cut-off wait is enough of the earlier revision.
        repeats = runs if site.is_ours else 1
        reviews = site.matches([("duel", 0)] * 2 * repeats)
        await site.start()
        owner = site.basra.someone()
        uploads = [await site.upload(owner, record.replace("mona", f"north{number}")) for number in range(count)]

        async def idle_and_behind():
            idle = [await site.seconds_for(*review) for review in reviews[:repeats]]
            for path in uploads:
                await site.basra.post(owner, path + "analysis/")
            pages = [asyncio.create_task(site.seconds_for(path, owner)) for path in uploads]
            await asyncio.sleep(POLL_SECONDS)
            behind = [await site.seconds_for(*review) for review in reviews[repeats:]]
            is_behind = not all(page.done() and page.result() < inf for page in pages)
            for page in pages:
                page.cancel()
            await asyncio.wait(pages)
            if not is_behind:
                raise BrokenRunError("the uploads were analysed before the review was; use a larger --scale")
            return idle, behind

        (idle, behind), others = await site.among_duels(idle_and_behind)
        waits = detail(f"{site.name}: behind them; idle", f"{site.told(median(behind))}; {site.told(median(idle))}")
        name = f"A review behind {count} open uploads of {rounds} rounds, against idle"
        return [ratio_row(name, behind, idle, 2), waits, *others] if site.is_ours else [waits, *others]

    return [row for rows in await on_both(options, 4 * runs + 1, measure) for row in rows]
