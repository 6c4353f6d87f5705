import os

import pytest

from tests.cluster.daemons import NotInstalledError, Postgres, Redis, program


@pytest.fixture(scope="session", autouse=True)
def _installed():
    try:
        for name in ("postgres", "redis-server", "nginx"):
            program(name)
    except NotInstalledError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


@pytest.fixture
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def node(postgres, redis, servers):
    """Makes one more process of the same site."""
    shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    return lambda folder="data", **environment: servers(folder, **shared | environment)
