"""Ratings against the regulars, their board, and all that they must leave alone."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from games.bots.regulars import REGULARS
from games.elo import expectation
from games.engine.rules import Rules
from games.features.farming.history import matches_played
from games.features.farming.search import batch_after
from games.models import Match, MonthResult, Rating
from games.services.audit.rebuilding import rebuild_sums
from games.services.matches.leaving import resign
from games.services.matches.waiting import add_seed
from games.services.ratings.months import close_next_month
from games.services.ratings.updates import rate
from games.services.ratings.voiding import void_match
from games.services.regulars import start_match
from games.views.players import boards
from tests.players.player_pages import placed, profile, rated, texts, visit
from tests.ratings.results import beat, fill_site, findings, people, ranks
from tests.site.test_audit import audit
from tests.stories import connect, play_on

pytestmark = pytest.mark.django_db

STRONGEST_FIRST = list(reversed(REGULARS))


def dealt_in(user, opponent="salma", partner="", **rules):
    table = connect(start_match(user, Rules.of(**rules), opponent, partner), user)
    return add_seed(table.id, user.pk, "1" * 32)


@transaction.atomic
def beat_a_regular(user, when=None):
    """Without the moves."""
    when = when or timezone.now()
    match = placed(user, "salma", ended=when)
    Match.objects.filter(pk=match.pk).update(rated=True, pace=0)
    rate(match.pk, match.rules, list(match.seats.select_related("user").order_by("index")), (1, 2), when)
    return match


def board(viewer=None, **query):
    rows = visit("/leaderboard/", viewer, **query).css("[data-player], [data-regular]")
    return [row.attributes.get("data-player") or row.attributes["data-regular"] for row in rows]


def test_a_match_moves_the_persons_house_rating_alone_and_the_profile_shows_it(mona):
    table = play_on(dealt_in(mona, target=0))

    score = {"win": 1, "draw": 0.5, "loss": 0}[table.info.seats[0].result]
    due = 1500 + 0.5 * 40 * (score - expectation(1500, REGULARS["salma"].rating, 0.5))
    assert [(one.pool, one.value) for one in Rating.objects.all()] == [("house", pytest.approx(due))]
    assert [sitter.rating for sitter in table.info.seats] == [round(due), REGULARS["salma"].rating]
    (card,) = profile(mona).css('[data-pool="house"]')
    assert card.attributes["data-rating"] == str(round(due)) and not card.css("[data-needs]") and audit()[0]


@pytest.mark.parametrize("teams", [False, True])
def test_resigning_before_a_card_is_played_is_a_whole_loss(mona, teams):
    table = dealt_in(mona, "mishmish", "salma" if teams else "", players=4 if teams else 2, teams=teams)
    ratings = [sitter.rating for sitter in table.info.seats]
    own, theirs = (sum(ratings[side::2]) / len(ratings[side::2]) for side in (0, 1))

    table = resign(table.id, mona.pk)

    assert mona.ratings.get().value == pytest.approx(1500 - 40 * expectation(own, theirs)) and audit()[0]
    assert "nobody gains it" not in visit(f"/m/{table.info.code}/", mona).text()


def test_the_audit_stays_clean_when_a_release_rates_a_regular_anew(mona, monkeypatch):
    resign(dealt_in(mona).id, mona.pk)
    monkeypatch.setitem(REGULARS, "salma", REGULARS["salma"]._replace(rating=2000))
    resign(dealt_in(mona).id, mona.pk)
    assert audit()[0]
    mona.rating_changes.update(regulars={"salma": 2000})
    assert not audit()[0]


def test_a_void_house_match_is_refunded(mona):
    table = resign(dealt_in(mona).id, mona.pk)
    assert void_match(table.id, timezone.now())
    assert (mona.ratings.get().value, mona.ratings.get().matches) == (pytest.approx(1500), 0) and audit()[0]


def test_ten_matches_in_a_day_give_a_rank_with_no_independent_opponents(mona):
    fill_site()
    void_match(beat_a_regular(mona).pk, timezone.now())
    beat(mona, *people("second"))
    for _ in range(9):
        beat_a_regular(mona)
    assert ranks(pool="house") == {"mona": None}

    beat_a_regular(mona)
    rebuild_sums()

    assert ranks(pool="house") == ranks(pool="house", period="month") == {"mona": "1"} and not findings()
    assert mona.ratings.get(pool="duel").opponents_needed == 2


def test_house_matches_make_nobody_independent_and_exempt_nobody(mona):
    accounts = people("one two")
    for player in (mona, *accounts):
        for _ in range(10):
            beat_a_regular(player)
    fill_site()
    for account in accounts * 5:
        beat(mona, account)
    beat_a_regular(accounts[0])
    assert ranks()["mona"] is None and not findings()
    rebuild_sums()
    assert ranks()["mona"] is None and ranks(pool="house").keys() == {"mona", "one", "two"}


def test_house_players_do_not_count_towards_the_ten_who_begin_the_rule(mona, sami):
    for player in people(" ".join(f"lone{number}" for number in range(10))):
        beat_a_regular(player)
    first = beat(mona, sami)
    beat(mona, sami)
    void_match(first.pk, timezone.now())
    assert ranks(period="month")["mona"] == "1" and not findings()


def test_the_search_for_farms_sees_no_house_match(mona, sami):
    beat(sami, mona)
    beat_a_regular(mona)
    assert batch_after(0, timezone.now()).players == [(sami.pk, "duel")]
    assert matches_played([mona.pk]) == {mona.pk: 1}


def test_the_house_pool_has_winners_of_its_own(mona):
    now = timezone.now()
    beat_a_regular(mona, when=now - timedelta(days=40))
    close_next_month(now)
    assert [(one.rating.pool, one.rating.user) for one in MonthResult.objects.all()] == [("house", mona)]
    assert "mona" not in visit("/leaderboard/winners/").text()


def test_an_empty_sites_board_shows_the_regulars_as_bots_with_no_rank():
    page = visit("/leaderboard/", pool="house")
    assert board(pool="house") == STRONGEST_FIRST and not page.css("[data-rank], [data-player]")
    assert texts(page, "[data-regular] bdi") == [
        text for one in reversed(REGULARS.values()) for text in (f"{one.name} (bot)", str(one.rating))
    ]


@pytest.mark.parametrize("size", [1, 2, 3, 50])
def test_each_regular_stands_once_among_the_ranked_players(monkeypatch, size):
    monkeypatch.setattr(boards, "PAGE_SIZE", size)
    strongest, second, *middle, weakest = STRONGEST_FIRST
    rated("top", REGULARS[second].rating + 1, pool="house")
    rated("level", REGULARS[second].rating, pool="house")
    rated("low", REGULARS[weakest].rating + 1, pool="house")
    rated("new", 3000, matches=1, pool="house")

    rows = [row for number in range(1, 3 // size + 2) for row in board(pool="house", page=number)]

    assert rows == [strongest, "top", "level", second, *middle, "low", weakest, "new"]
    assert ranks(pool="house", page=2 // size + 1)["low"] == "3"


def test_compete_opens_on_the_viewers_own_board_or_on_one_that_is_not_empty(mona, sami, hala):
    def opens_on(viewer=None):
        return texts(visit("/leaderboard/", viewer), ".tabs [aria-current]")

    assert opens_on() == opens_on(mona) == ["Regulars"]
    rated(mona, 1500, pool="house")
    rated(sami, 1500, pool="house")
    rated(sami, 1500, pool="duel")
    rated(mona, 1500, matches=1, pool="duel")
    assert opens_on(mona) == ["Regulars"]
    assert opens_on() == opens_on(sami) == opens_on(hala) == ["Duel"]
