import os

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from tests import core

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.clock", "tests.fixtures"]

# On a fresh machine the bots' core compiles beside the simulation. Tests in other folders wait for it, as servers do.
WITHOUT_CORE = {"simulation", "clubs", "engine", "moderation", "quitters", "ratings", "rules", "tournaments"}


@pytest.fixture(autouse=True)
def _forget_rates_and_language():
    cache.clear()
    yield
    translation.deactivate_all()


@pytest.fixture(autouse=True, scope="module")
def _compiled_core(request):
    if needs_core(request.node):
        core.wait_for_core()


def needs_core(node):
    return node.path.parent.name not in WITHOUT_CORE


def pytest_collection_modifyitems(items):
    """The simulation is the longest test by far, so it starts first."""
    items.sort(key=lambda item: item.path.parent.name != "simulation")


def pytest_collection_finish(session):
    is_first_worker = os.environ.get("PYTEST_XDIST_WORKER", "gw0") == "gw0"
    if is_first_worker and not session.config.option.collectonly and any(map(needs_core, session.items)):
        core.start_compiling()
