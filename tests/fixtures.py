"""The people of the tests' stories."""

import pytest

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
