"""The features' buttons and forms obey the player's own game."""

import pytest

from games.features.clubs.models import Club
from games.features.learn.lessons.course import LESSONS
from games.models import Match
from tests.lobby.test_your_game import chosen, page, playing, press

pytestmark = pytest.mark.django_db


@pytest.fixture
def client(mona):
    return playing(mona, "yemeni", teams=True)


def test_a_challenge_and_the_match_after_the_lessons(client, hala):
    press(client, "/u/hala/", '[data-action="challenge"]')
    for slug, lesson in LESSONS.items():
        client.post(f"/learn/{slug}/{len(lesson.steps)}/", {"move": lesson.steps[-1].answer})
    press(client, "/learn/", "#first-match")
    assert list(Match.objects.values_list("preset", "teams")) == [("yemeni", True)] * 2


def test_the_forms_of_a_new_club_a_tournament_and_the_pad(client):
    club = press(client, "/clubs/new/", "#save-club", name="The Corner").url
    for path in (f"{club}play/", "/tournaments/new/", "/pad/"):
        form = page(client, path)
        assert chosen(form) == "yemeni" and form.css("[name=teams][checked], [value=teams][checked]"), path
    assert client.post("/clubs/new/", {"name": "Odd", "preset": "poker"}).status_code == 400
    client.post("/clubs/new/", {"name": "Plain"})
    assert list(Club.objects.order_by("pk").values_list("usual_table", flat=True))[1:] == [{}]
