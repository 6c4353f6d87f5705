"""Small rushes against real servers. They assert outcomes; `make bench` times the large ones."""

import asyncio
import sqlite3
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from basra_site.web import queues
from tests.benchmarks.basra import Basra
from tests.benchmarks.crowd import fetch
from tests.benchmarks.load import close_all
from tests.benchmarks.rushes import VISITOR, restart_under, seek_and_sit
from tests.clients import PASSWORD
from tests.review.long_records import long_record
from tests.server import wait_until


@pytest.fixture(params=[pytest.param("sqlite", marks=pytest.mark.slow), pytest.param("pg", marks=pytest.mark.cluster)])
def make(request):
    addresses = {"DATABASE_URL": ""}
    if request.param == "pg":
        postgres, redis = map(request.getfixturevalue, ("postgres", "redis"))
        addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    with ExitStack() as cleanup:
        made = []

        def site(people):
            made.append(Basra(cleanup, people, BASRA_RATE_LIMITS="on", **addresses))
            return made[-1]

        yield site
        assert "Traceback" not in made[0].server.log, made[0].server.log


def test_a_crowd_comes_back_after_a_restart_and_no_clock_runs_out(make):
    basra = make(120)
    back, _ = asyncio.run(restart_under(basra, basra.prepare(range(60), "lebanese", pace=15), thought=2))
    assert (back, basra.census()["timeout"]) == (120, 0)
    assert "all agree" in basra.server.command("audit").stdout


def test_a_crowd_presses_quick_match_and_each_table_reaches_both_its_players(make):
    basra = make(40).start()

    async def rush():
        found = await asyncio.gather(*(seek_and_sit(basra, basra.someone()) for _ in range(40)))
        await close_all([seat for _, seat in found])
        return Counter(path for path, _ in found)

    assert list(asyncio.run(asyncio.wait_for(rush(), 90)).values()) == [2] * 20
    assert basra.census()["playing"] == 20


def test_a_crowd_signs_in_from_one_address(make):
    basra = make(0)
    names = basra.furnish("accounts", count=60, password=PASSWORD)
    basra.start()

    async def rush():
        forms = ({"login": name, "password": PASSWORD} for name in names)
        return await asyncio.gather(*(fetch(basra.port, "/accounts/login/", VISITOR.headers, form) for form in forms))

    assert {answer.status for answer in asyncio.run(rush())} == {302}


@pytest.mark.slow
def test_past_a_queues_limit_requests_get_503_other_pages_go_on_and_the_server_recovers():
    with ExitStack() as cleanup:
        basra = Basra(cleanup, 1, DATABASE_URL="").start()
        owner, record = basra.someone(), {"text": long_record(1)}
        database = cleanup.enter_context(closing(sqlite3.connect(basra.server.data_dir / "basra.sqlite3")))

        async def get(path, language="en"):
            return await fetch(basra.port, path, {"Accept-Language": language})

        async def rush():
            # Uploads wait for this lock, and so hold every thread of the costly pages.
            database.execute("BEGIN IMMEDIATE")
            uploads = (fetch(basra.port, "/records/", owner.headers, record) for _ in range(queues.COSTLY.threads))
            held = asyncio.gather(*uploads)
            await get("/manifest.webmanifest")
            flood = [asyncio.create_task(get("/players/")) for _ in range(queues.COSTLY.most_waiting + 20)]
            first = await next(asyncio.as_completed(flood))
            during = [await get("/healthz"), await get("/manifest.webmanifest")]
            database.rollback()
            return first, during, await asyncio.gather(*flood), await held

        first, (health, other_page), flood, held = asyncio.run(rush())
        assert (first.status, first.headers["Retry-After"]) == (503, "5")
        assert (health.status, other_page.status) == (503, 200)
        assert {answer.status for answer in flood} == {200, 503} and {answer.status for answer in held} == {302}
        wait_until(lambda: asyncio.run(get("/healthz")).status == 200)
        assert basra.server.log.count("Overloaded: too many costly pages") == 1
        assert basra.server.log.count("No longer overloaded") == 1
