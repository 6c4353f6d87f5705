import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.clock", "tests.fixtures"]


@pytest.fixture(autouse=True)
def _forget_rates_and_language():
    cache.clear()
    yield
    translation.deactivate_all()


def pytest_collection_modifyitems(items):
    """The simulation is the longest test by far, so it starts first."""
    items.sort(key=lambda item: item.path.parent.name != "simulation")
