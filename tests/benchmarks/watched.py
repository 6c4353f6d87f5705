"""Pages that a crowd has open: a full club's, and a large tournament's. The rate limits are on."""

import asyncio
import gzip
import random
import re
import time
from collections import Counter
from statistics import median

from .basra import Basra
from .crowd import fetch
from .load import BrokenRunError, Client, close_all, each
from .machine import cpu_seconds
from .report import Row, detail, spread
from .rushes import statuses

CHANGE_SECONDS, IDLE_SECONDS, UNCONFIRMED = 10, 5, 30
# From a result until every page has it, with time to spare.
RESULT_SECONDS = 2

_VERSION = re.compile(rb'(?:id="club-version" name="version" value|data-version)="([^"]+)"')
_SCORES = re.compile(rb'id="scores-version" name="scores" value="([^"]+)"')
_EVERY = re.compile(rb'hx-trigger="every (\d+)s"')
_PATCH = re.compile(rb'<div data-patch data-from="([^"]+)" data-to="([^"]+)"')


class Phone(Client):
    """An open page, which does what its scripts would."""

    version, scores, received = b"", "", 0

    async def show(self, port, path, person, socket_path):
        self.port, self.path, self.headers = port, path, person.headers | {"Accept-Encoding": "gzip"}
        self.answers = []
        await self.ask()
        return await self.open(port, socket_path, person.headers)

    async def ask(self):
        """The first time, for the whole page."""
        headers = self.headers | ({"HX-Request": "true"} if self.version else {})
        answer = await fetch(self.port, f"{self.path}?version={self.version.decode()}&scores={self.scores}", headers)
        self.answers.append(answer)
        self.received += answer.size
        if answer.status == 200:
            is_packed = answer.headers.get("Content-Encoding")
            html = gzip.decompress(answer.body) if is_packed else answer.body
            self.version = _VERSION.search(html)[1]
            if scores := _SCORES.search(html):
                self.scores = scores[1].decode()
            if every := _EVERY.search(html):
                self.every = int(every[1])

    async def poll(self, seconds, chance):
        began = time.perf_counter()
        due = chance.uniform(0, self.every)
        while due < seconds:
            await asyncio.sleep(began + due - time.perf_counter())
            await self.ask()
            due += self.every

    async def read(self, frame):
        self.received += len(frame)
        patch = _PATCH.match(frame)
        if patch and self.version in patch.groups():
            self.version = patch[2]
        elif patch or frame.startswith(b"<i data-refresh"):
            await self.ask()


async def watch(basra, phones, seconds, *meanwhile, profile_every=5):
    """Gives the server's CPU, the phones' answers, and those for a profile that someone opens now and then."""
    reader, profiles = basra.someone(), []
    for phone in phones:
        phone.answers, phone.received = [], 0

    async def read_profiles():
        for _ in range(0, seconds, profile_every):
            profiles.append(await fetch(basra.port, "/u/player1/", reader.headers))
            await asyncio.sleep(profile_every - profiles[-1].seconds)

    await fetch(basra.port, "/u/player1/", reader.headers)
    cpu = cpu_seconds(basra.pid)
    await asyncio.gather(read_profiles(), *meanwhile)
    return cpu_seconds(basra.pid) - cpu, [answer for phone in phones for answer in phone.answers], profiles


def profiles_row(profiles):
    longest = max(answer.seconds for answer in profiles)
    met = longest < 0.5 and all(answer.status == 200 for answer in profiles)
    return Row("  the slowest profile meanwhile", f"{longest:.2f} s; {statuses(profiles)}", "< 0.5 s", met)


async def club(cleanup, options):
    """Every member is online. An organiser deletes a result every ten seconds, so every poll has news."""
    size, seconds = max(4, options.scaled(500)), options.seconds or 30
    basra = Basra(cleanup, size + 3, BASRA_RATE_LIMITS="on")
    members = [basra.someone() for _ in range(size)]
    code, results = basra.furnish("club", members=[one.id for one in members], unconfirmed=UNCONFIRMED + seconds)
    basra.start()
    phones = await each(lambda one: Phone().show(basra.port, f"/c/{code}/", one, "/ws/inbox/"), members, at_once=4)

    async def delete_results():
        for second in range(0, seconds, CHANGE_SECONDS):
            await asyncio.sleep(CHANGE_SECONDS if second else 0)
            await basra.post(members[0], f"/c/{code}/results/{results.pop()}/", remove="on")

    chance = random.Random(0)
    polls = [phone.poll(seconds, chance) for phone in phones]
    cpu, answers, profiles = await watch(basra, phones, seconds, delete_results(), *polls)
    idle, _, _ = await watch(basra, phones, IDLE_SECONDS)
    basra.stop()
    await close_all(phones)
    share, is_served = cpu / seconds, all(answer.status in (200, 204) for answer in answers)
    return [
        Row(f"A club's page on {size} phones", f"{share:.0%} of a core", "< 20%", share < 0.2),
        detail("of which the idle server, the sockets and the profiles", f"{idle / IDLE_SECONDS:.0%} of a core"),
        Row("  its polls", statuses(answers), "none refused", is_served),
        profiles_row(profiles),
    ]


async def swiss_result(cleanup, options):
    """The CPU is all that the server uses in two seconds, with the organiser's page and two profiles."""
    size, runs = 2 * max(16, options.scaled(128)), options.runs or 5
    basra = Basra(cleanup, 1 + size + runs, BASRA_RATE_LIMITS="on")
    organiser, players = basra.someone(), [basra.someone() for _ in range(size)]
    code, pairings = basra.furnish("last_round", organiser=organiser.id, players=[one.id for one in players])
    basra.start()
    path = f"/t/{code}/"
    phones = await each(lambda one: Phone().show(basra.port, path, one, f"/ws{path}"), players, at_once=4)
    await asyncio.sleep(RESULT_SECONDS)

    async def enter_result():
        fields = [("points", 87), ("points", 101)]
        answer = await fetch(basra.port, f"{path}pairings/{pairings.pop()}/", organiser.headers, fields)
        if answer.status != 302:
            raise BrokenRunError(f"a result was answered with {answer.status}")
        await fetch(basra.port, path, organiser.headers | {"Accept-Encoding": "gzip"})

    costs, sizes, answers, profiles = [], [], [], []
    for _ in range(runs):
        before = {phone.version for phone in phones}
        cpu, asked, read = await watch(basra, phones, RESULT_SECONDS, enter_result(), profile_every=1)
        if behind := Counter(phone.version for phone in phones if phone.version in before):
            raise BrokenRunError(f"{behind.total()} pages did not get the result")
        costs.append(cpu)
        sizes.append(sum(phone.received for phone in phones) / size / 1000)
        answers += asked
        profiles += read
    basra.stop()
    await close_all(phones)
    return [
        Row(f"A result in round 9, on {size} phones", spread(costs, "s of CPU"), "< 0.4 s", median(costs) < 0.4),
        detail("sent to each", spread(sizes, "KB")),
        detail("their requests", statuses(answers) or "none"),
        profiles_row(profiles),
    ]
