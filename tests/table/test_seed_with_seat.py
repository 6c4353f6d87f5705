import pytest
from django.test import Client

from games.models import Seat

pytestmark = pytest.mark.django_db


def test_the_request_for_a_seat_may_bring_its_seed_and_only_the_first_counts(client, mona):
    client.force_login(mona)
    join = client.post("/play/new/", {"players": 3})["Location"] + "join/"
    guest, others = Client(), Seat.objects.exclude(user=mona)
    assert guest.post(join, {"guest": "on", "seed": "not a seed"}).status_code == 409 and not others.exists()
    for seed in ("ab" * 16, "cd" * 16):
        assert guest.post(join, {"guest": "on", "seed": seed}).status_code == 302
        assert others.get().seed == "ab" * 16
