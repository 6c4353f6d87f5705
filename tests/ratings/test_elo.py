import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.elo import Entrant, changes


def deltas(sides, places, left=()):
    """Each side is a list of (rating, matches before); `left` counts the players in that order."""
    players = [(side, *player) for side, members in enumerate(sides) for player in members]
    entrants = [Entrant(*player, left=index in left) for index, player in enumerate(players)]
    return [change.delta for change in changes(entrants, places)]


@pytest.mark.parametrize(
    ("sides", "places", "expected"),
    [
        ([[(1500, 0)], [(1500, 0)]], (1, 2), [20, -20]),
        ([[(1600, 50)], [(1400, 3)]], (2, 1), [-15.19, 30.39]),
        ([[(1700, 40), (1500, 5)], [(1450, 40), (1550, 40)]], (1, 2), [7.20, 14.40, -7.20, -7.20]),
        ([[(1500, 40)], [(1600, 40)], [(1400, 40)]], (1, 2, 2), [10, -9, -1]),
        ([[(1500, 0)], [(1500, 0)]], (1, 1), [0, 0]),
        ([[(1500, 29)], [(1500, 30)]], (1, 2), [20, -10]),
    ],
)
def test_these_results_change_ratings_by_this_much(sides, places, expected):
    assert deltas(sides, places) == pytest.approx(expected, abs=0.005)


def test_a_leaver_loses_though_the_team_wins_and_the_partner_is_rated_on_the_result():
    assert deltas([[(1500, 0)] * 2] * 2, (1, 2), left=[0]) == [-20, 20, -20, -20]


def test_two_leavers_who_share_last_place_score_nothing_against_each_other():
    assert deltas([[(1500, 0)]] * 3, (1, 2, 2), left=[1, 2]) == [20, -20, -20]


@given(st.lists(st.tuples(st.floats(100, 3000), st.integers(1, 4)), min_size=2, max_size=4))
def test_settled_players_only_trade_points(table):
    sides, places = [[(rating, 30)] for rating, _ in table], [place for _, place in table]
    assert sum(deltas(sides, places)) == pytest.approx(0, abs=1e-9)
