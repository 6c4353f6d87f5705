import pytest
from django.test import Client

from accounts.models import User
from games.features.operations import announcements


@pytest.fixture(autouse=True)
def _no_announcement_outlives_its_test(monkeypatch):
    monkeypatch.setattr(announcements, "_kept", [])


@pytest.fixture
def operator(db):
    client = Client()
    client.force_login(User.objects.create_superuser("boss"))
    return client
