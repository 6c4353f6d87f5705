import pytest
from django.utils import timezone

from games.features.daily import days
from games.features.daily.models import Board
from tests.daily.boards import calendar  # noqa: F401


@pytest.fixture
def day(db):
    """Today, with the same cards in every run."""
    today = days.today(timezone.now())
    for number in (1, 2, 3):
        Board.objects.filter(number=number).update(secret=f"{number:064x}")
    return today
