from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.models import ClosedMonth, MonthResult
from games.services.ratings.months import close_next_month
from games.services.ratings.voiding import void_match, void_matches_of
from tests.players.player_pages import profile, rated, texts, visit
from tests.ratings.results import beat, fill_site, findings, people

pytestmark = pytest.mark.django_db

DECEMBER, FEBRUARY = datetime(2023, 12, 31, 23, 59, tzinfo=UTC), datetime(2024, 2, 1, tzinfo=UTC)


def close_months(now):
    while close_next_month(now):
        pass


def winners(**query):
    podiums = visit("/leaderboard/winners/", **query).css("[data-month]")
    return {podium.attributes["data-month"]: texts(podium, "li") for podium in podiums}


def test_a_row_shows_the_change_over_the_last_ten_matches_and_a_profile_its_peak():
    mona, sami = people("mona sami")
    beat(mona, sami)
    best = beat(mona, sami)
    peak = mona.ratings.get().value
    for _ in range(10):
        beat(sami, mona)
    fall = round(peak - mona.ratings.get().value)

    assert texts(visit("/leaderboard/"), ".recent") == [f"+{fall}", f"−{fall}"]
    assert texts(profile(mona), "[data-peak]") == [f"Peak: {round(peak)}"] == ["Peak: 1538"]
    void_match(best.pk, timezone.now())
    assert texts(profile(mona), "[data-peak]") == ["Peak: 1520"]


def test_the_percentile_is_the_share_of_the_other_ranked_players_who_are_below():
    first = rated("first", 1700)
    assert not profile(first).css("[data-percentile]")
    others = [rated(name, value) for name, value in (("second", 1600), ("equal", 1600), ("last", 1400))]
    unranked = [rated("new", 1300, matches=2), rated("idle", 1300, days_ago=91)]

    shown = [texts(profile(player), "[data-percentile]") for player in (first, *others, *unranked)]

    assert shown == [*([f"Ahead of {share}% of ranked players"] for share in (100, 66, 33, 0)), [], []]


def test_each_past_months_winners_are_kept_after_they_play_on():
    mona, sami, hala = people("mona sami hala")
    assert not close_next_month(FEBRUARY) and not winners()
    beat(mona, sami, when=DECEMBER)
    beat(hala, sami, mona, when=DECEMBER)
    beat(sami, mona, when=FEBRUARY)

    close_months(FEBRUARY + timedelta(days=28))
    assert winners() == {"2023-12": ["1 mona +20"]}
    assert [closed.month for closed in ClosedMonth.objects.order_by("month")] == [date(2023, 12, 1), date(2024, 1, 1)]

    close_months(FEBRUARY + timedelta(days=30))
    beat(hala, mona)
    assert list(winners().items()) == [("2024-02", ["1 sami +22"]), ("2023-12", ["1 mona +20"])]
    assert winners(pool="table") == {"2023-12": ["1 hala +20"]}
    assert texts(visit("/leaderboard/"), "#winners h2, #winners li") == ["Winners of February 2024", "1 sami +22"]
    assert not findings()


def test_a_farmer_wins_no_month_and_a_winner_who_is_voided_or_barred_gives_way():
    strangers = fill_site(when=DECEMBER)
    farmer, account, *climbers = people("farmer account first second third fourth")
    for _ in range(8):
        beat(farmer, account, when=DECEMBER)
    for wins, climber in zip((5, 4, 3, 2), climbers, strict=True):
        for stranger in strangers[:wins]:
            beat(climber, stranger, when=DECEMBER)
    close_months(FEBRUARY)

    def names():
        return [line.split()[1] for line in winners()["2023-12"]]

    assert names() == ["first", "second", "third"]
    void_matches_of(climbers[0].pk, timezone.now())
    assert names() == ["second", "third", "fourth"] and not findings()
    climbers[1].barred_from_rated = True
    climbers[1].save()
    assert names()[:2] == ["third", "fourth"]

    MonthResult.objects.filter(rating__user=climbers[3]).update(gain=500)
    assert "its gain in 2023-12 is 500.00" in findings()[0]
