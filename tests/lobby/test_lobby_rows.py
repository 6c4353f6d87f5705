"""A row is drawn once and kept, so each of these would show a stale one."""

import pytest
from django.utils import timezone

from accounts.models import User
from games.services.matches import seating
from tests.players.player_pages import texts, visit
from tests.stories import dealt, seated

pytestmark = pytest.mark.django_db


def test_a_row_follows_its_seats_and_its_players_names(mona, sami):
    table = seated(mona, players=4)
    assert texts(visit("/"), "#open-tables .sitters") == ["mona (1/4)"]

    seating.join(table.id, sami)
    seating.add_bots(table.id, mona.pk, "easy", 3)
    User.objects.filter(pk=mona.pk).update(username="<b>mona")
    assert texts(visit("/"), "#open-tables .sitters") == ["<b>mona · سامي · Easy bot (3/4)"]

    User.objects.filter(pk=sami.pk).update(deleted_at=timezone.now())
    assert texts(visit("/"), "#open-tables .sitters") == ["<b>mona · Former player · Easy bot (3/4)"]


def test_one_match_has_its_own_row_in_each_list_and_language(mona, sami):
    dealt(mona, sami)

    assert texts(visit("/", mona), ".table-row .button") == ["Return"]
    assert texts(visit("/"), ".table-row .button") == ["Watch"]
    arabic = texts(visit("/", headers={"Accept-Language": "ar"}), ".table-row .button")
    assert len(arabic) == 1 and not arabic[0].isascii()
