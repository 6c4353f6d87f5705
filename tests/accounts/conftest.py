import pytest
from django.core.cache import cache

from accounts.models import User

from .pages import PASSWORD


@pytest.fixture(autouse=True)
def fresh_allowances():
    cache.clear()


@pytest.fixture
def mona(db):
    return User.objects.create_user("Mona", "mona@example.org", PASSWORD)
