import os

import pytest

from tests.cluster.daemons import NotInstalledError, Postgres, Redis, program


def require(name):
    try:
        return program(name)
    except NotInstalledError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


@pytest.fixture
def postgres():
    require("postgres")
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    require("redis-server")
    with Redis() as running:
        yield running


@pytest.fixture
def node(postgres, redis, servers):
    """Makes one more process of the same site."""
    shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    return lambda folder="data", **environment: servers(folder, **shared | environment)
