import asyncio
import time

import psutil
import pytest

from games.live import analyst
from games.live.database import in_database
from games.models import Match
from games.services.matches import leaving
from games.services.matches.records import record_of
from games.services.review import queue
from games.services.workers.pool import workers
from tests.clients import Player, unique
from tests.server import Server, wait_until
from tests.stories import dealt, play_on


def graded(player, address):
    page = player.get(address).text
    return None if 'id="chart"' in page else int(page.split("Moves graded: ")[1].split()[0])


def worker_processes(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.slow
def test_an_analysis_outlives_a_crashed_worker_and_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        code = server.run("print(finished(person('sami'), bots='easy').code)")
        address = f"/m/{code}/review/"
        mona = Player(server, unique("mona"))
        mona.post(address + "analysis/")
        wait_until(lambda: worker_processes(server))[0].kill()
        wait_until(lambda: "BrokenProcessPool" in server.log)
        wait_until(lambda: graded(mona, address))

        server.kill()
        # As if the dead server's lease had run out.
        server.run(
            "from games.models import Analysis; from django.utils.timezone import now\n"
            "assert Analysis.objects.exclude(due_at=None).update(due_at=now())"
        )
        server.start()
        wait_until(lambda: graded(mona, address) is None, 90)
        assert "Traceback" not in server.log


@pytest.mark.usefixtures("database_thread")
def test_the_analyst_waits_while_every_worker_has_a_job(mona, sami):
    table = play_on(dealt(mona, sami), 2)
    leaving.resign(table.id, sami.pk)
    match = Match.objects.get(pk=table.id)
    queue.request(match, record_of(match))

    async def story():
        thoughts = [workers.submit(time.sleep, 0.3) for _ in range(workers.size)]
        step = asyncio.create_task(analyst.step())
        while not any(thought.done() for thought in thoughts):
            assert workers.backlog <= workers.size
            await asyncio.sleep(0.01)
        await step
        return await in_database(queue.find, match)

    try:
        assert asyncio.run(story()).is_done
    finally:
        workers.close()
