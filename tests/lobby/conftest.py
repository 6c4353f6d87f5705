import pytest
import time_machine
from django.utils import timezone

from tests.lobby.seeking import Server


@pytest.fixture
def site(db):
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield Server(traveller)
