"""The people of the tests' stories, and the server they meet on."""

import pytest

from tests.server import Server
from tests.stories import person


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
    assert "Traceback" not in running.log, running.log
