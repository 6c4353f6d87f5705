import pytest

from games.views.players import boards, leaderboard
from tests.players.player_pages import rated, texts, visit, words
from tests.stories import finished

pytestmark = pytest.mark.django_db


def board(viewer=None, **query):
    return visit("/leaderboard/", viewer, **query)


def rows(page):
    return texts(page, "#board tbody tr:not(.divider)")


def standing(page):
    return words(page.css_first("#standing"))


@pytest.fixture
def three_a_page(monkeypatch):
    monkeypatch.setattr(boards, "PAGE_SIZE", 3)
    monkeypatch.setattr(leaderboard, "PAGE_SIZE", 3)


def test_on_a_new_site_both_players_find_themselves_after_one_match(mona, sami):
    assert "be the first" in words(board(pool="duel").css_first(".board"))
    match = finished(mona, sami, rated=True, target=101)
    winner, loser = (seat.user for seat in match.seats.order_by("place"))

    page = board(loser)

    assert rows(page) == [f"– {winner} 1520? +20 1", f"– {loser} 1480? −20 1"]
    assert texts(page, "#me") == [f"– {loser} 1480? −20 1"]
    assert "Your rating 1480? Provisional: 9 more matches to be ranked." in standing(page)
    assert rows(board(loser, period="month")) == [f"1 {winner} 1520? +20"]


def test_ranked_players_come_first_and_the_idle_the_barred_and_the_deactivated_are_out():
    rated("newcomer", 1900, matches=9)
    rated("second", 1500.4, days_ago=89)
    rated("first", 1500.6)
    rated("partner", 1700, pool="partners")
    idle, barred, closed = rated("idle", 1800, days_ago=91), rated("barred", 1800), rated("closed", 1800)
    barred.barred_from_rated, closed.is_active = True, False
    barred.save()
    closed.save()

    assert rows(board()) == ["1 first 1501 10", "2 second 1500 10", "– newcomer 1900? 9"]
    assert rows(board(pool="partners")) == ["1 partner 1700 10"]
    assert "not played a rated match here for 90 days" in standing(board(idle))
    assert "barred from rated play" in standing(board(barred))
    assert "no rating here yet" in standing(board(idle, pool="table"))


@pytest.mark.usefixtures("three_a_page")
def test_every_player_sees_their_own_rank_and_jumps_to_it_even_among_equals():
    rated("idle", 2000, days_ago=100)
    ranked = [rated(f"ranked {letter}", 1600 if letter in "bcde" else 1700 - ord(letter)) for letter in "abcde"]
    newcomers = [rated(f"new {letter}", 1520, matches=1) for letter in "abc"]

    for rank, player in enumerate(ranked, 1):
        assert f"Your rank {rank} " in standing(board(player))
        assert texts(board(player, page="me"), "#me")[0].startswith(f"{rank} {player} ")
    for player in newcomers:
        assert texts(board(player, page="me"), "#me") == [f"– {player} 1520? 1"]


@pytest.mark.usefixtures("three_a_page")
@pytest.mark.parametrize(
    ("asked", "ranks"),
    [("2", "456"), ("٢", "456"), ("3", "7"), ("last", "7"), ("4", "7"), ("999999999", "7"), ("9" * 5000, "7")]
    + [(nonsense, "123") for nonsense in ("", "0", "-1", "1.5", "²", "\0", "me")],
    ids=lambda value: ascii(value[:9]),
)
def test_a_page_past_the_end_is_the_last_and_nonsense_is_the_first(asked, ranks):
    for rank in range(1, 8):
        rated(f"player {rank}", 1500)

    page = board(page=asked, pool="\0", period="never")

    assert rows(page) == [f"{rank} player {rank} 1500 10" for rank in ranks]
    assert bool(page.css("[rel=next]")) == (ranks != "7")


def test_the_months_board_ranks_gains_and_forgets_earlier_months():
    rated("steady", 1900, gain=12)
    climber = rated("climber", 1560, matches=3, gain=60)
    slipping = rated("slipping", 1700, gain=-8)
    former = rated("former", 1800, gain=300, days_ago=40)

    assert rows(board(period="month")) == ["1 climber 1560? +60", "2 steady 1900 +12"]
    assert "Your rank 1 This month +60" in standing(board(climber, period="month"))
    assert "This month −8 Gain rating" in standing(board(slipping, period="month"))
    assert "300" not in standing(board(former, period="month"))


def test_search_finds_any_spelling_and_puts_the_closest_first(mona):
    for name in ("أحمد علي", "سيد أحمد", "أحمد"):
        rated(name, 1600)
    gone = rated("أحمد سعيد", 1600)
    gone.is_active = False
    gone.save()

    assert board().css('a[href="/players/"]')
    assert texts(visit("/players/", q="احمـد"), ".found a") == ["أحمد", "أحمد علي", "سيد أحمد"]
    assert texts(visit("/players/", q="MO\0N"), ".found a") == ["mona"]
    for nothing in ("%", "_", "<b>", "ـ", "x" * 150):
        assert "Try fewer letters" in words(visit("/players/", q=nothing).css_first("#found"))
    assert "too long to search for" in words(visit("/players/", q="x" * 5000).css_first("#found"))
    assert "Type any part of a name" in words(visit("/players/").css_first("#found"))


def test_the_way_onto_the_board_of_larger_tables_opens_a_rated_one(mona):
    link = board(mona, pool="table").css_first("#standing a").attributes["href"]
    form = visit(link, mona)
    assert form.css("#players-3[checked]") and form.css("#rated[checked]")
