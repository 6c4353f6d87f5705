import asyncio
import json
import time
from concurrent.futures import Future, ThreadPoolExecutor

import psutil
import pytest

from games.engine.record_reader import read_record
from games.live import analyst
from games.live.base_socket import REFUSED
from games.live.database import in_database
from games.models import Match
from games.services import events
from games.services.matches import leaving
from games.services.review import claims, queue, results, uploads
from games.services.review.summary import summary_from
from games.services.workers.pool import workers
from tests.clients import Player, start_match, unique
from tests.core import wait_for_core
from tests.review.analyses import request, taken_from
from tests.review.long_records import long_record, made_up_analysis
from tests.server import wait_until
from tests.stories import dealt, play_on


def worker_processes(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_an_analysis_outlives_a_crashed_worker_and_a_killed_server(servers):
    server = servers().start().wait_for_bots()
    mona = Player(server, "mona")
    address = mona.post("/records/", text=long_record(2)).headers["Location"]
    # Frozen, so that it cannot finish first, however quick it is.
    (worker,) = worker_processes(server)
    worker.suspend()
    mona.post(address + "analysis/")
    leased = "from games.models import Analysis; a = Analysis.objects.get(); print(a.due_at > timezone.now())"
    wait_until(lambda: server.run(leased) == "True")
    worker.kill()
    wait_until(lambda: "BrokenProcessPool" in server.log)
    server.kill()
    assert server.run("from games.models import Analysis; print(Analysis.objects.get().is_running)") == "True"
    server.start()
    wait_until(lambda: "data-analysed" in mona.get(address).text, 90)


def test_a_waiting_reviews_socket_tells_when_the_analysis_is_done(server):
    mona, sami = Player(server, unique("mona")), Player(server, unique("sami"))
    path, sockets = start_match(mona, sami)
    next(socket for socket in sockets if socket.table.your_turn).play()
    with mona.connect("/analysis" + path) as early:
        assert early.close_code() == REFUSED
    sami.post(path + "resign/")
    assert "data-waits" in mona.get(path + "review/").text
    # A page whose connection was lost is told as soon as it is back.
    for player in (mona, Player(server)):
        with player.connect("/analysis" + path) as socket:
            assert socket.close_code() == 1000
        assert json.loads(socket.frames[-1].html)["running"] is False
        assert "data-analysed" in player.get(path + "review/").text
    with mona.connect("/analysis/records/nothing/") as socket:
        assert socket.close_code() == REFUSED


async def until(condition):
    async with asyncio.timeout(60):
        while not await in_database(condition):
            await asyncio.sleep(0.01)


def beside_the_analyst(story, monkeypatch):
    """It never looks for work by itself, so it must be told of all that it waits for."""
    monkeypatch.setattr(analyst, "LOOK_SECONDS", 3600)

    async def run():
        loop, one = asyncio.get_running_loop(), analyst.Analyst()
        tell = lambda _topic, event: asyncio.run_coroutine_threadsafe(one.on_event(event), loop)  # noqa: E731
        monkeypatch.setattr(events, "senders", [tell])
        working = asyncio.create_task(one.run())
        try:
            await asyncio.wait_for(story(), 120)
        finally:
            working.cancel()

    try:
        asyncio.run(run())
    finally:
        workers.close()


@pytest.mark.usefixtures("database_thread")
def test_the_analyst_waits_while_every_worker_has_a_job(mona, sami, monkeypatch):
    wait_for_core()
    match = Match.objects.get(pk=leaving.resign(play_on(dealt(mona, sami), 2).id, sami.pk).id)

    async def story():
        thoughts = [workers.submit(time.sleep, 0.3) for _ in range(workers.size)]
        while not any(thought.done() for thought in thoughts):
            assert workers.backlog <= workers.size
            await asyncio.sleep(0.01)
        await until(lambda: queue.find(match).summary)

    beside_the_analyst(story, monkeypatch)


class OneWorker:
    """Its grading jobs end when the test says."""

    size, is_ready = 1, True

    def __init__(self, find):
        self.find, self.after_each_job, self.jobs, self.begun, self.summed = find, [], [], [], 0

    @property
    def backlog(self):
        return len(self.jobs)

    def submit(self, function, job, *others):
        if function is summary_from:
            self.summed += 1
            with ThreadPoolExecutor() as thread:
                return thread.submit(function, job, *others)
        self.jobs.append((job, Future()))
        self.begun.append((job.plies.start, job.plies.stop))
        return self.jobs[-1][1]

    def end_job(self):
        job, future = self.jobs.pop(0)
        future.set_result(self.find(job))
        for tell in self.after_each_job:
            tell()


@pytest.mark.usefixtures("database_thread")
def test_jobs_wait_for_the_core_follow_without_a_gap_and_give_way_to_an_open_review(mona, sami, monkeypatch):
    record = long_record(2)
    grades, chances = made_up_analysis(read_record(record))
    monkeypatch.setattr(analyst, "workers", worker := OneWorker(taken_from(grades, chances)))
    request(long := uploads.keep(mona.pk, record), mona)
    worker.is_ready = False
    match = Match.objects.get(pk=leaving.resign(play_on(dealt(sami, bots="easy"), 5).id, sami.pk).id)

    asked = []

    def noted(*call):
        asked.append(in_database(*call))
        return asked[-1]

    monkeypatch.setattr(analyst, "in_database", noted)

    async def settle():
        """Until the analyst has had the database's answers, and asks nothing more."""
        while True:
            for _ in range(10):
                await asyncio.sleep(0)
            if not asked:
                return
            await asked.pop(0)

    async def story():
        await settle()
        assert not worker.begun
        worker.is_ready = True
        await until(lambda: worker.jobs)
        for _ in range(5):
            await settle()
            worker.end_job()
            # One turn of the loop, with no wait for the database, even at a round's end.
            await asyncio.sleep(0)
            assert worker.backlog == 1
        await in_database(request, match, sami)
        while not (await in_database(queue.find, long)).summary:
            await settle()
            if worker.jobs:
                worker.end_job()
        assert (await in_database(results.whole, await in_database(queue.find, long)))[:2] == (grades, chances)

    beside_the_analyst(story, monkeypatch)
    in_order = [(start, start + 12) for start in range(0, 96, 12)]
    assert worker.begun == [*in_order[:6], (0, 5), *in_order[6:]] and worker.summed == 2


@pytest.mark.usefixtures("database_thread")
@pytest.mark.parametrize("trouble", ["deleted", "unreadable"])
def test_an_analysis_that_cannot_be_summed_up_still_ends(mona, monkeypatch, trouble):
    record = long_record(1)
    monkeypatch.setattr(analyst, "workers", worker := OneWorker(taken_from(*made_up_analysis(read_record(record)))))
    request(upload := uploads.keep(mona.pk, record), mona)
    read, told = results.packed_rounds, []

    def read_badly(analysis):
        if trouble == "unreadable":
            return [b"damaged"]
        upload.delete()
        return read(analysis)

    monkeypatch.setattr(results, "packed_rounds", read_badly)
    monkeypatch.setattr(claims, "tell_finished", told.append)

    async def story():
        async with asyncio.timeout(10):
            while not told:
                await asyncio.sleep(0.01)
                if worker.jobs:
                    worker.end_job()

    beside_the_analyst(story, monkeypatch)
    assert worker.summed == 1
