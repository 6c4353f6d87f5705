"""A banned entrant misses what is played meanwhile, and nothing else."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.moderation import sanctions
from games.features.moderation.models import Kind
from tests.social.pages import notices, page, post
from tests.tournaments.events import Event, deal, people, win

HOUR = timedelta(hours=1)


@pytest.fixture
def ban(hala, django_capture_on_commit_callbacks):
    def impose(player):
        with django_capture_on_commit_callbacks(execute=True):
            sanctions.impose(hala, player.pk, Kind.BAN, "Rude", timezone.now() + HOUR, timezone.now())

    return impose


def serve_out(player):
    sanctions.end_lapsed(timezone.now() + 2 * HOUR)
    player.refresh_from_db()


def play_round(cup):
    cup.tick()
    for table in cup.tables():
        win(table)
    cup.tick()


def score_of(cup, name):
    return next(row["score"] for row in cup.results["standings"] if row["name"] == name)


@pytest.mark.parametrize("in_club", [False, True])
def test_a_ban_that_ends_before_the_start_costs_nothing(mona, ban, in_club):
    one, two = people(2)
    club = post(mona, "/clubs/new/", name="Cafe")["Location"]
    for user in (one, two):
        post(user, club + "join/")
    cup = Event(mona, one, two, club=club.split("/")[2] if in_club else "")
    ban(one)
    cup.tick()
    assert cup.post("start/").status_code == 409
    serve_out(one)
    assert page(one, cup.path).css("#entered") and notices(one) == []
    play_round(cup.start())
    assert cup.places == {"p1": 1, "p2": 2}


@pytest.mark.parametrize("format", ["swiss", "round-robin"])
@pytest.mark.parametrize("when", ["before the start", "at the table", "in play", "for a moment"])
def test_only_the_round_of_the_ban_is_missed(mona, ban, format, when):
    one, *others = people(6 if format == "swiss" else 4)
    cup = Event(mona, one, *others, format=format, rounds=3, manual="on")
    if when != "before the start":
        cup.start()
    if when == "in play":
        deal(next(table for table in cup.tables() if one.pk in table.info.user_ids))
    ban(one)
    if when == "for a moment":
        serve_out(one)
    play_round(cup.start())
    assert score_of(cup, "p1") == 0
    serve_out(one)
    for after in (1, 2):
        cup.post("start/", after=after)
        play_round(cup)
    assert cup.results["status"] == "finished" and score_of(cup, "p1") == 2
    assert cup.row.entrants.get(user=one).on_podium


def test_a_ban_costs_no_bye_but_every_pairing_while_it_lasts(mona, ban):
    one, *others = people(3)
    served, serving = (Event(mona, one, *others, format="knockout", manual="on") for _ in range(2))
    ban(one)
    play_round(serving.start())
    serving.post("start/", after=1)
    assert serving.latest == [{"p1": 0, "p2": 1}]
    play_round(served.start())
    serve_out(one)
    served.post("start/", after=1)
    play_round(served)
    # Banned throughout, they came to no match.
    assert (served.places["p1"], serving.places["p1"]) == (1, 3)


def test_a_pair_outlasts_the_ban_of_one_but_not_their_deletion(mona, ban, django_capture_on_commit_callbacks):
    one, two = people(2)
    cup = Event(mona, players=4, teams="on")
    cup.post("join/", one, partner="p2")
    ban(one)
    cup.tick()
    assert not page(two, cup.path).css('button[name="partner"]')
    serve_out(one)
    cup.post("join/", two, partner="p1")
    ban(two)
    cup.tick()
    assert list(cup.places) == ["p1 + p2"]
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(two)
    cup.tick()
    assert cup.places == {}
