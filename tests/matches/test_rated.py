from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Match, Rating, RatingChange, Seat
from games.services.matches import leaving, waiting
from tests.stories import connect, dealt, finished, run_clock, seated


@pytest.mark.parametrize(("pool", "people", "teams"), [("duel", 2, False), ("table", 3, False), ("partners", 4, True)])
def test_each_seating_is_rated_in_its_own_pool(mona, sami, hala, omar, pool, people, teams):
    finished(*[mona, sami, hala, omar][:people], rated=True, teams=teams)
    assert [(rating.pool, rating.matches) for rating in Rating.objects.all()] == [(pool, 1)] * people
    assert sum(rating.value - 1500 for rating in Rating.objects.all()) == pytest.approx(0)
    assert max(rating.value for rating in Rating.objects.all()) == 1510


def test_ratings_are_stored_unrounded_and_each_change_starts_where_the_last_ended(mona, sami):
    for secret in range(2):
        finished(mona, sami, rated=True, secret=secret)
    first, second = mona.rating_changes.order_by("matches_before")
    assert first.after == second.before
    assert second.after == mona.ratings.get().value != round(second.after)


@pytest.mark.parametrize(
    ("options", "why"), [({"pace": 0}, "no_clock"), ({"preset": "daq-arba"}, "luck"), ({"bots": "easy"}, "bots")]
)
def test_a_table_says_why_it_cannot_be_rated(mona, options, why):
    info = seated(mona, rated=True, **options).info
    assert (info.rated, info.unrated_because) == (False, why)


def test_fifty_matches_against_a_bot_change_no_rating(mona, settings):
    settings.RATE_LIMITS = False
    results = {finished(mona, bots="easy", rated=True, secret=n).seats.get(user=mona).result for n in range(50)}
    assert "win" in results
    assert not Rating.objects.exists() and not RatingChange.objects.exists()


def test_a_barred_player_makes_the_table_unrated(mona, sami):
    sami.barred_from_rated = True
    sami.save()
    assert seated(mona, sami, rated=True).info.unrated_because == "barred"


def test_the_sixth_match_of_a_day_between_two_people_is_unrated(mona, sami, hala, omar):
    for _ in range(5):
        table = dealt(mona, sami, rated=True)
        assert table.info.rated
        leaving.resign(table.id, sami.pk)
    sixth = seated(sami, mona, rated=True)
    for user in (sami, mona):
        connect(sixth, user)
        sixth = waiting.add_seed(sixth.id, user.pk, "a" * 32)
    assert (sixth.info.status, sixth.info.unrated_because) == ("waiting", "pair_limit")
    assert run_clock(sixth).info.status == "playing"
    assert seated(mona, hala, rated=True).info.rated
    as_partners = seated(mona, hala, sami, omar, rated=True, teams=True)
    assert as_partners.info.rated

    day = timedelta(hours=24)
    Match.objects.update(started_at=F("started_at") - day)
    Seat.objects.update(ended_at=F("ended_at") - day)
    assert seated(sami, mona, rated=True).info.rated
