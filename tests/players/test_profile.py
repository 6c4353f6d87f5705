import pytest
from django.utils import timezone

from games.models import RatingChange
from games.services.matches.leaving import resign
from games.views.players import chart
from tests.players.player_pages import placed, profile, rated, reviews, texts, visit, words
from tests.stories import dealt, finished, run_clock

pytestmark = pytest.mark.django_db

ARABIC = {"Accept-Language": "ar"}


def figures(page):
    return {node.attributes["data-stat"]: words(node) for node in page.css("#career [data-stat]")}


def rivals(page):
    return texts(page, ".rivals tbody tr")


def test_a_rated_match_shows_its_rating_score_change_and_review(mona, sami):
    match = finished(mona, sami, rated=True, target=101)
    won, lost = match.seats.order_by("place")

    page = profile(won.user)

    [card] = page.css("[data-rating]")
    assert (card.attributes["data-rating"], card.attributes["data-pool"]) == ("1520", "duel")
    assert "1520? Peak: 1520 Ranked after 9 more matches" in words(card)
    assert texts(page, ".match .outcome") == ["Win +20"]
    assert texts(page, ".sides li") == [f"{won.user} {won.points}", f"{lost.user} {lost.points}"]
    assert reviews(page) == [match.code]
    assert texts(profile(lost.user), ".match .outcome") == ["Loss −20"]


def test_each_pool_played_has_one_rating_with_its_rank(mona):
    rated("ahead", 1800)
    rated(mona, 1612.5001)
    rated(mona, 1400, pool="table", days_ago=100)

    cards = profile(mona, headers=ARABIC).css("[data-rating]")

    assert [(c.attributes["data-pool"], c.attributes["data-rating"]) for c in cards] == [
        ("duel", "1613"),
        ("table", "1400"),
    ]
    assert [texts(card, "[data-rank]") for card in cards] == [["المركز 2"], []]


def test_a_long_rating_history_is_drawn_with_few_points_and_alike_in_both_languages(mona, monkeypatch):
    monkeypatch.setattr(chart, "MOST_POINTS", 10)
    rated(mona, 1500 + 30 * 2.5, matches=30)
    for n in range(30):
        values = {"before": 1500 + n * 2.5, "after": 1502.5 + n * 2.5, "k": 20, "score": 1, "expected": 0.5}
        match = placed(mona, "easy")
        RatingChange.objects.create(
            match=match, user=mona, pool="duel", matches_before=n, created_at=match.ended_at, **values
        )

    english, arabic = profile(mona), profile(mona, headers=ARABIC)

    line = english.css_first(".chart polyline").attributes["points"]
    heights = [int(point.split(",")[1]) for point in line.split()]
    assert len(set(heights)) == 10 and heights == sorted(heights, reverse=True)
    assert arabic.css_first(".chart[dir=ltr] polyline").attributes["points"] == line
    assert english.css_first(".chart svg").attributes["aria-label"] == "Rating chart: from 1500 to 1575"


def test_the_figures_add_up(mona, sami):
    for places in ([1, 2], [1, 2], [1, 2], [1, 1], [2, 1]):
        placed(mona, sami, places=places)
    resign(dealt(mona, sami).id, mona.pk)
    placed(mona, "easy")

    assert figures(profile(mona)) == {
        "wins": "4",
        "draws": "1",
        "losses": "2",
        "won": "57%",
        "finished": "85%",
        "streak": "1",
        "best-streak": "3",
        "all-basras": "15",
        "basras": "1.15",
    }


def test_an_aborted_match_is_listed_but_counts_for_nothing(mona, sami):
    placed(mona, sami)
    table = dealt(mona, sami)
    while not table.info.has_ended:
        table = run_clock(table)

    page = profile(mona)

    assert texts(page, ".match .outcome") == ["Aborted", "Win"]
    assert (figures(page)["streak"], figures(page)["won"], rivals(page)) == ("1", "100%", ["سامي 1 0 0"])


def test_daq_arba_shows_places_for_it_has_no_points(mona, sami):
    resign(dealt(mona, sami, preset="daq-arba").id, sami.pk)

    page = profile(mona)

    assert texts(page, ".sides li") == ["mona Place 1", "سامي Left Place 2"]
    assert figures(page)["basras"] == "–"


def test_the_record_against_each_opponent_leaves_out_partners(mona, sami, hala, omar):
    placed(mona, sami, hala, omar, teams=True, places=[1, 2, 1, 2])
    placed(hala, mona, sami)
    placed("easy", mona, "easy", sami, places=[1, 2, 4, 2])

    expected = {"سامي 2 1 0", "hala 0 0 1", "عبد الله 1 0 0", "Easy bot 0 0 1"}
    assert set(rivals(profile(mona))) == set(rivals(visit("/u/mona/opponents/"))) == expected
    assert rivals(profile(mona))[0] == "سامي 2 1 0"
    assert texts(profile(mona, sami), "#versus") == ["You against mona 0 Wins 1 Draws 2 Losses"]


def test_a_link_only_match_is_shown_to_its_players_and_to_nobody_else(mona, sami, hala):
    ended = placed(mona, sami, listed=False)
    live = dealt(mona, sami, listed=False).info

    for stranger in (None, hala):
        for page in (profile(mona, stranger), visit("/u/mona/opponents/", stranger)):
            assert not [secret for secret in (ended.code, live.code, "سامي") if secret in page.html]
        assert reviews(profile(mona, stranger, opponent="سامي")) == []
    for player in (mona, sami):
        assert reviews(profile(mona, player)) == [ended.code]
        assert profile(mona, player).css(f'a[href="/m/{live.code}/"]')
    assert rivals(profile(mona, mona)) == ["سامي 1 0 0"]


def test_a_deleted_account_has_no_profile_and_no_name_in_other_histories(mona, sami, client):
    match = placed(mona, sami)
    sami.deleted_at, sami.is_active = timezone.now(), False
    sami.save()

    page = profile(mona)

    assert client.get("/u/سامي/").status_code == 404
    assert reviews(page) == [match.code] and "سامي" not in page.html
    assert rivals(page) == ["Former player 1 0 0"] and not page.css(".sides a, .rivals a")


def test_a_profile_is_found_by_any_spelling_and_says_what_to_do_when_empty(omar, client):
    assert texts(visit("/u/عبدالـله/"), "h1") == ["عبد الله"]
    assert "Play your first" in words(profile(omar, omar).css_first("#matches"))
    assert {client.get(f"/u/{name}/").status_code for name in ("nobody", "%00", "%ff", "x" * 5000)} == {404}


def test_opponents_are_paged_with_the_most_played_first(mona, sami, hala, monkeypatch):
    monkeypatch.setattr("games.views.players.profile.RIVALS_A_PAGE", 2)
    for opponent in (hala, "easy", sami, sami):
        placed(mona, opponent)

    assert rivals(visit("/u/mona/opponents/")) == ["سامي 2 0 0", "hala 1 0 0"]
    assert rivals(visit("/u/mona/opponents/", page="last")) == ["Easy bot 1 0 0"]
