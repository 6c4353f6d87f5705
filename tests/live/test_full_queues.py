"""Each queue has a bound. At it, work is refused in a way that its caller knows, and the clocks wait."""

import asyncio
import threading
from concurrent.futures import BrokenExecutor

import pytest
from django.db import OperationalError

from basra_site.web import overload
from games.live import batches, bus, database, hub
from games.live.database import Lane, in_database, interrupted
from games.live.ticker import Ticker
from games.services.matches.changes import NewVersion
from games.services.workers import pool


@pytest.fixture(autouse=True)
def _calm_afterwards(monkeypatch):
    monkeypatch.setattr(overload, "_shed_at", None)
    interrupted.clear()
    yield
    interrupted.clear()


def test_a_full_lane_refuses_and_stops_the_clocks_but_leaves_room_for_moves(database_thread):
    release, ticker = threading.Event(), Ticker()
    ticker.beat()

    async def flood():
        jobs = [in_database(release.wait, 30) for _ in range(database.MOST_WAITING[Lane.ORDINARY] + 10)]
        move = in_database(lambda: "played", lane=Lane.PLAY)
        release.set()
        return await asyncio.gather(*jobs, move, return_exceptions=True)

    assert not ticker._may_be_after_an_outage()
    *jobs, last, move = asyncio.run(flood())
    assert jobs.count(True) >= database.MOST_WAITING[Lane.ORDINARY]
    assert (type(last), move) == (OperationalError, "played")
    assert ticker._may_be_after_an_outage() and ticker.beat().clocks_renewed


def test_a_full_hub_drops_events_and_then_has_them_made_up():
    heard = []

    class Listener:
        async def on_event(self, event):
            heard.append(event.version)

    async def flood():
        own = hub.Hub()
        own.after_loss = lambda: heard.append("made up")
        await own.subscribe("topic", Listener())
        for version in range(hub.MOST_WAITING + 5):
            own.post("topic", NewVersion(version))
        running = asyncio.create_task(own.run())
        await own.drained()
        running.cancel()

    asyncio.run(flood())
    assert heard == [*range(hub.MOST_WAITING), "made up"] and interrupted.is_set()


def test_a_full_outbox_gives_way_to_word_of_the_loss(settings):
    # It is never started, so it connects to nothing.
    settings.REDIS_URL = "redis://127.0.0.1:1/0"
    link = bus.Bus()
    for version in range(bus.MOST_UNSENT + 1):
        link.send("topic", NewVersion(version))
    assert [topic for topic, _ in link._outbox] == ["losses", "topic"] and interrupted.is_set()


def test_a_full_batcher_refuses_only_the_newest(database_thread, monkeypatch):
    monkeypatch.setattr(batches, "MOST_WAITING", 2)

    async def flood():
        batcher = batches.Batcher(list)
        return await asyncio.gather(*map(batcher.ask, "abc"), return_exceptions=True)

    *answers, refusal = asyncio.run(flood())
    assert (answers, type(refusal)) == (["a", "b"], OperationalError)


def test_full_workers_fail_a_job_as_dead_ones_do(monkeypatch):
    monkeypatch.setattr(pool, "MOST_JOBS", 0)
    with pytest.raises(BrokenExecutor):
        pool.Workers(1).submit(abs, 1).result(0)
