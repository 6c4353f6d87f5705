import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.elo import WEIGHTS, Entrant, changes
from games.engine.rules import USUAL_TARGETS


def deltas(sides, places, left=(), target=101, gone_early=()):
    """Each side is a list of (rating, matches before); `left` counts the players in that order."""
    players = [(side, *player) for side, members in enumerate(sides) for player in members]
    entrants = [Entrant(*player, left=index in left) for index, player in enumerate(players)]
    return [change and change.delta for change in changes(entrants, places, WEIGHTS[target], gone_early)]


@pytest.mark.parametrize(
    ("target", "sides", "places", "expected"),
    [
        (101, [[(1500, 0)], [(1500, 0)]], (1, 2), [20, -20]),
        (101, [[(1600, 50)], [(1400, 3)]], (2, 1), [-15.19, 30.39]),
        (0, [[(1600, 50)], [(1400, 3)]], (2, 1), [-6.40, 12.80]),
        (151, [[(1600, 50)], [(1400, 3)]], (1, 2), [4.82, -9.64]),
        (121, [[(1500, 0)], [(1500, 0)]], (1, 2), [22, -22]),
        (101, [[(1700, 40), (1500, 5)], [(1450, 40), (1550, 40)]], (1, 2), [7.20, 14.40, -7.20, -7.20]),
        (101, [[(1500, 40)], [(1600, 40)], [(1400, 40)]], (1, 2, 2), [10, -9, -1]),
        (101, [[(1500, 0)], [(1500, 0)]], (1, 1), [0, 0]),
        (101, [[(1500, 29)], [(1500, 30)]], (1, 2), [20, -10]),
    ],
)
def test_these_results_change_ratings_by_this_much(target, sides, places, expected):
    assert deltas(sides, places, target=target) == pytest.approx(expected, abs=0.005)


def test_every_target_that_can_be_rated_has_a_weight():
    assert set(WEIGHTS) == set(USUAL_TARGETS)


def test_a_side_that_left_early_loses_to_everyone_and_the_others_are_rated_among_themselves():
    sides = [[(1600, 50)], [(1400, 3)], [(1500, 0)]]
    assert deltas(sides, (2, 1, 3), left=[2], gone_early=[2]) == pytest.approx([-15.19, 30.39, -20], abs=0.005)
    assert deltas([[(1500, 0)]] * 3, (1, 2, 2), left=[1, 2], gone_early=[1, 2]) == [None, -20, -20]


def test_a_leaver_loses_though_the_team_wins_and_the_partner_is_rated_on_the_result():
    assert deltas([[(1500, 0)] * 2] * 2, (1, 2), left=[0]) == [-20, 20, -20, -20]


def test_two_leavers_who_share_last_place_score_nothing_against_each_other():
    assert deltas([[(1500, 0)]] * 3, (1, 2, 2), left=[1, 2]) == [20, -20, -20]


@given(st.lists(st.tuples(st.floats(100, 3000), st.integers(1, 4)), min_size=2, max_size=4))
def test_settled_players_only_trade_points(table):
    sides, places = [[(rating, 30)] for rating, _ in table], [place for _, place in table]
    assert sum(deltas(sides, places)) == pytest.approx(0, abs=1e-9)
