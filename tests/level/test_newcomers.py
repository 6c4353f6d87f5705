"""A level chooses a newcomer's regulars and opponents."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.analysis.level.estimate import Level
from games.bots.regulars import REGULARS
from games.models import Match, Rating, Seek, Seeking
from games.services.level.comparing import blend
from games.services.lobby import groups, quick_match
from games.services.regulars import regular_near
from games.services.workers.pool import Core, Workers
from tests.learn.pages import page
from tests.level.stored import FLAWLESS, HOPELESS, played
from tests.pages import dom
from tests.players.player_pages import rated
from tests.review.review_pages import words
from tests.stories import finished


@pytest.fixture(autouse=True)
def _every_regular_can_play(monkeypatch):
    monkeypatch.setattr(Workers, "core", Core.READY)


def test_a_blend_leans_to_whichever_has_more_behind_it():
    rough, sure = Level(1650, 100, 1), Level(1650, 40, 30)
    assert blend(rough, 1500, 0) == pytest.approx(1650)
    assert 1400 < blend(rough, 1400, 9) < blend(rough, 1400, 3) < blend(sure, 1400, 3) < 1650


def test_the_level_picks_the_regulars_until_the_house_rating_is_established(client, mona, django_assert_num_queries):
    def next_on_every_page():
        home = page(client, "/").css_first("#next-to-beat").attributes["data-regular"]
        assert page(client, match.get_absolute_url()).css_first("#next-to-beat").attributes["value"] == home
        assert client.get("/regulars/").context["next_one"].id == home
        return REGULARS[home]

    client.force_login(mona)
    match = finished(mona, bots="hamada", pace=0)
    assert regular_near(mona).id == "salma" and next_on_every_page().id == "mishmish"
    played(mona, FLAWLESS, 10)
    rated(mona, 1420, matches=9, pool="house")
    Match.objects.filter(pk=match.pk).update(version=F("version") + 1)
    assert next_on_every_page() == regular_near(mona) and regular_near(mona).rating >= 1680

    Rating.objects.update(matches=10)
    Match.objects.filter(pk=match.pk).update(version=F("version") + 1)
    assert next_on_every_page().id == "mishmish"
    with django_assert_num_queries(1):
        assert regular_near(mona).id == "abusamir"


def test_a_guest_leaves_the_weakest_regular_once_they_have_a_level(db):
    guest = User.objects.create(username="guest.1", guest_name="Hala")
    assert regular_near(guest).id == "mishmish"
    played(guest, FLAWLESS)
    assert regular_near(guest).rating > 1500


@pytest.mark.parametrize(("matches", "opponent"), [(9, "strong"), (10, "middling")])
def test_a_provisional_seeker_is_paired_by_level(mona, matches, opponent):
    played(rated(mona, 1500, matches), FLAWLESS, 30)
    for name, value in (("middling", 1500), ("strong", 1750)):
        assert not quick_match.seek(rated(name, value), "classic").match
    match = quick_match.seek(mona, "classic").match
    assert {seat.user.username for seat in match.seats.all()} == {"mona", opponent}


def test_plays_search_offers_the_nearest_in_level(mona, sami, hala):
    now = timezone.now()
    for place, (user, evidence) in enumerate([(mona, FLAWLESS), (sami, HOPELESS), (hala, FLAWLESS)]):
        played(user, evidence, 10)
        quick_match.new_seek(user, "classic", False, Seeking.BEHIND, now + timedelta(seconds=place)).save()
    (group,) = groups.groups_to_ask(now)
    assert {seek.user for seek in group.seeks.values()} == {mona, hala}


def test_other_seekers_are_shown_the_same_whatever_the_level(client, mona, sami, hala):
    def shown():
        Seek.objects.all().delete()
        quick_match.seek(mona, "classic", teams=True)
        client.force_login(sami)
        in_her_queue = dom(client.post("/play/quick/", {"teams": "on"}))
        client.force_login(hala)
        return words(in_her_queue, "#gathered"), words(dom(client.post("/play/quick/")), '[data-seeker="mona"]')

    before = shown()
    played(mona, FLAWLESS, 30)
    assert shown() == before and "1500" in before[1]
    assert Seek.objects.get(user=mona).lean >= 200
    client.force_login(mona)
    assert dom(client.post("/play/quick/", {"teams": "on"})).css("#by-level")
