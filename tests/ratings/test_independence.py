import random
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Rating
from games.services.ratings.updates import rate
from games.services.ratings.voiding import void_match, void_matches_of
from games.views.players import boards, leaderboard
from tests.players.player_pages import placed, profile, texts, visit, words
from tests.ratings.results import beat, fill_site, findings, people, ranks

pytestmark = pytest.mark.django_db


def standing(player, **query):
    return visit("/leaderboard/", player, **query).css_first("#standing")


def needs(page):
    return [int(node.attributes["data-needs"]) for node in page.css("[data-needs]")]


def farm(farmer, accounts, wins=10, **options):
    for number in range(wins):
        beat(farmer, accounts[number % len(accounts)], **options)


def test_a_farmer_is_listed_below_the_ranked_until_two_opponents_have_played_someone_else():
    strangers = fill_site()
    honest, farmer, *accounts = people("honest farmer one two three four")
    for stranger in strangers * 2:
        beat(stranger, honest)
    farm(farmer, accounts)

    assert list(ranks().items())[:2] == [("honest", "1"), ("farmer", None)]
    assert ranks(period="month")["farmer"] is None
    for page in (standing(farmer), standing(farmer, period="month"), profile(farmer), profile(farmer, farmer)):
        assert needs(page) == [2] and not page.css("[data-rank]")
    assert "you need to play 2 more independent opponents" in words(standing(farmer))

    beat(accounts[0], strangers[0])
    assert needs(standing(farmer)) == [1] and ranks()["farmer"] is None

    beat(accounts[1], *strangers[:2])
    assert ranks()["farmer"] == ranks(period="month")["farmer"] == standing(farmer).attributes["data-rank"] == "1"
    assert not needs(profile(farmer)) and not findings()


def test_a_provisional_player_is_told_of_both_needs():
    fill_site()
    new, other = people("new other")
    beat(new, other)

    assert "9 more matches" in words(standing(new)) and needs(standing(new)) == [2]


def test_one_opponent_met_often_a_partner_and_someone_who_left_at_once_are_not_enough():
    regular, partner, leaver, *_ = fill_site()
    mona, one, two = people("mona one two")
    beat(mona, regular)
    beat(mona, regular)
    beat(mona, one, partner, two, teams=True)
    beat(mona, leaver, left_early=leaver)
    # Here they are partners, so this is not a match without her.
    beat(mona, regular, one, two, teams=True)

    assert needs(standing(mona)) == [1] and not findings()


def test_opponents_met_in_one_pool_count_in_the_others():
    first, second, *_ = fill_site()
    mona, sami = people("mona sami")
    beat(mona, sami)
    assert ranks(period="month")["mona"] is None

    beat(first, second, mona)

    assert ranks(period="month")["mona"] and not findings()


def test_whoever_has_a_rank_when_the_tenth_player_comes_keeps_it_and_nobody_else_is_exempt():
    founder, friend, climber, rival, idle, away, *late = people("founder friend climber rival idle away a b c d")
    farm(idle, [away], when=timezone.now() - timedelta(days=100))
    farm(founder, [friend])
    farm(climber, [rival], wins=8)
    beat(*late[:2])
    beat(climber, late[2])
    assert Rating.objects.values("user").distinct().count() == 9
    assert ranks(period="month").keys() == {"founder", "climber", "a"} and all(ranks(period="month").values())

    # The tenth player's match is also the climber's tenth.
    beat(climber, late[3])
    beat(idle, away)
    beat(founder, friend, rival)

    assert {name: rank for name, rank in ranks().items() if rank} == {"founder": "1", "friend": "2"}
    assert {name for name, rank in ranks(period="month").items() if rank} == {"founder", "climber", "a"}
    assert ranks(period="month", pool="table")["founder"] == "1"
    assert (needs(standing(climber)), needs(standing(climber, period="month"))) == ([1], [])

    beat(*late[:2], when=timezone.now() + timedelta(days=32))
    assert Rating.objects.get(user=late[0]).held_back_in_month and not findings()


def test_an_exemption_goes_when_the_matches_that_earned_it_are_voided():
    farmer, account = people("farmer account")
    farm(farmer, [account])
    fill_site(8)
    assert ranks()["farmer"] == "1"

    void_matches_of(farmer.pk, timezone.now())
    farm(farmer, [account])

    assert ranks()["farmer"] is None and ranks(period="month")["farmer"] is None and not findings()


def test_voiding_a_match_takes_away_the_independence_that_it_gave_to_someone_who_was_not_in_it():
    fill_site()
    farmer, *accounts = people("farmer one two")
    farm(farmer, accounts)
    between_them = beat(*accounts)
    assert ranks()["farmer"] == "1"

    void_match(between_them.pk, timezone.now())

    assert ranks()["farmer"] is None and needs(standing(farmer)) == [2] and not findings()


def test_unranked_players_find_their_own_row_on_both_boards(monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 1)
    monkeypatch.setattr(leaderboard, "PAGE_SIZE", 1)
    strangers = fill_site()
    honest, first, second, account, other = people("honest first second account other")
    farm(honest, strangers)
    farm(first, [account], wins=11)
    farm(second, [other])

    for player in (honest, first, second, account, strangers[0]):
        assert texts(visit("/leaderboard/", player, page="me"), "#me th") == [player.username]
    for player in (honest, first, second):
        assert texts(visit("/leaderboard/", player, page="me", period="month"), "#me th") == [player.username]


@pytest.mark.parametrize("seed", range(3))
def test_what_is_stored_follows_the_rule_through_any_run_of_matches_and_voids(seed):
    chance, everyone = random.Random(seed), people(" ".join(f"player{number}" for number in range(24)))
    # By match: the side of everyone at the table, and those whose rating changed.
    standing_matches = {}
    for _ in range(50):
        if standing_matches and chance.random() < 0.3:
            voided = chance.choice(list(standing_matches))
            void_match(voided, timezone.now())
            del standing_matches[voided]
        else:
            # Neighbours play each other, so that some have few opponents for a long time.
            start, size = chance.randrange(21), chance.choice([2, 2, 2, 3, 4])
            players, teams = chance.sample(everyone[start : start + 4], size), size == 4 and chance.random() < 0.7
            leaver = players[-1] if chance.random() < 0.15 else None
            sides = {player.pk: index % 2 if teams else index for index, player in enumerate(players)}
            match = beat(*players, teams=teams, left_early=leaver)
            standing_matches[match.pk] = sides, {leaver.pk} if leaver and size == 2 else {*sides}

        played = standing_matches.values()
        for rating in Rating.objects.all():
            own = rating.user_id
            met = {other for sides, rated in played if own in rated for other in rated if sides[other] != sides[own]}
            independent = met & {other for sides, rated in played if own not in sides for other in rated}
            assert set(rating.independents) <= independent
            assert len(set(rating.independents)) == min(2, len(independent))
    assert not findings()


def test_rating_a_duel_takes_few_statements():
    first, second, *_ = fill_site()
    locks = 2 if connection.vendor == "postgresql" else 0

    def statements(*players):
        match = placed(*players)
        seats = list(match.seats.select_related("user").order_by("index"))
        with CaptureQueriesContext(connection) as made:
            rate(match.pk, match.rules, seats, (1, 2), timezone.now())
        return len(made) - locks

    beat(first, second)
    assert statements(first, second) == 5
    assert statements(*people("new newer")) == 6
