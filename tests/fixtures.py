"""The people of the tests' stories, and the server they meet on."""

import asyncio
import threading

import pytest
from django.db import connection, connections

from games.live.database import POSTGRES_THREADS, Lane, in_database
from tests.server import Server, has_loaded_numba
from tests.stories import person


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: stops servers, waits on real clocks or searches long; `make test-ops` runs these"
    )


@pytest.fixture
def mona(db):
    return person("mona")


@pytest.fixture
def sami(db):
    return person("سامي")


@pytest.fixture
def hala(db):
    return person("hala")


@pytest.fixture
def omar(db):
    return person("عبد الله")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all the tests that do not stop it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert not has_loaded_numba(running.process.pid), "only workers may import numba or NumPy"
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def servers(tmp_path):
    """Makes servers of the test's own, on one data folder unless told otherwise, and ends them afterwards."""
    made = []

    def make(folder="data", **environment):
        made.append(Server(tmp_path / folder, **environment))
        return made[-1]

    yield make
    for one in made:
        one.kill()
    for log in (one.log for one in made if one.log_path.exists()):
        assert "Traceback" not in log, log


@pytest.fixture
def database_thread(transactional_db):
    """For a test that uses the server's database threads in this process. Their connections would outlast it."""
    yield
    plan = POSTGRES_THREADS if connection.vendor == "postgresql" else {(Lane.PLAY,): 1}
    for lanes, threads in plan.items():
        asyncio.run(_close_on_each(lanes[0], threads))


async def _close_on_each(lane, threads):
    # Each job holds its thread until all have one.
    everyone = threading.Barrier(threads)
    await asyncio.gather(
        *(in_database(lambda: (everyone.wait(30), connections.close_all()), lane=lane) for _ in range(threads))
    )
