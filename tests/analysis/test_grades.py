import json
from collections import defaultdict
from itertools import pairwise
from unittest.mock import ANY

import pytest

from games.analysis.chances import chances, match_chances, turning_points
from games.analysis.grades import Grade, Verdict, accuracy, explained, grade, grade_all
from games.analysis.reasons import Reason, Why
from games.bots.arena import play_match
from games.bots.levels import LEVELS
from games.engine.errors import IllegalMoveError
from games.engine.moves import Move, parse_move
from games.engine.rules import Rules
from tests.bots.tables import EVERY_TABLE, level, name_of, opening, random_match, reshuffled, view_of

DUEL = Rules.of(target=0)


def test_passing_over_a_basra_is_a_blunder_and_making_it_is_best():
    view = view_of(game := opening("5S KH QH 9C", "AH 2H 3H 4H"))
    basra = parse_move("5S x AH 2H 3H 4H")

    missed = explained(grade(view, Move("KH")), game)

    assert (missed.verdict, missed.better) == (Verdict.BLUNDER, basra)
    assert missed.reason == Reason(Why.MISSED_BASRA, "5S", basra.takes, points=10)
    assert missed.loss > 10 > 1 > missed.error > 0
    assert grade(view, Move("5S")) == Grade(basra, Verdict.BEST, choice=ANY)


@pytest.mark.parametrize("rules", EVERY_TABLE[::7], ids=name_of)
def test_every_legal_move_is_graded_against_one_best_move_and_survives_json(rules):
    games = random_match(rules, seed=5)
    for game in (games[13], games[-5], games[-1]):
        view = view_of(game)
        grades = grade_all(view)
        assert sorted(each.move for each in grades) == sorted(view.legal_moves())
        assert grades[0].verdict in (Verdict.BEST, Verdict.FORCED)
        assert grade(view, grades[-1].move) == grades[-1]
        for each in grades:
            assert each.better in (None, grades[0].move)
            assert Grade.from_dict(json.loads(json.dumps(each.as_dict()))) == each


def test_reshuffling_the_unseen_cards_changes_no_grade():
    for game, after in list(pairwise(random_match(DUEL, seed=6)))[:40:5]:
        other = reshuffled(game, seed=game.ply)
        assert other.round != game.round
        assert grade(view_of(other), after.last_move) == grade(view_of(game), after.last_move)


def test_other_samples_never_turn_a_best_move_into_a_fault():
    for game in random_match(DUEL, seed=7)[:40:3]:
        view = view_of(game)
        assert not grade(view, grade_all(view, seed=1)[0].move, seed=2).is_fault


def test_a_last_card_is_forced_and_counts_for_nothing():
    last = view_of(random_match(DUEL, seed=1)[-1])
    (forced,) = grade_all(last)
    assert forced.verdict is Verdict.FORCED
    assert accuracy([forced]) is None
    assert accuracy([forced, Grade(Move("KH"), Verdict.BEST)]) == 100


@pytest.mark.parametrize("move", ["5D", "KH x AH", "5S x AH 4H"])
def test_an_illegal_move_raises_the_engines_error(move):
    with pytest.raises(IllegalMoveError):
        grade(view_of(opening("5S KH QH 9C", "AH 2H 3H 4H")), parse_move(move))


def test_accuracy_orders_the_four_levels():
    grades = defaultdict(list)
    for seed in range(5):
        for names in (("easy", "hard"), ("medium", "expert")):
            names = names[::-1] if seed % 2 else names
            for before, after in pairwise(play_match(DUEL, [level(name) for name in names], seed)):
                grades[names[before.turn]].append(grade(view_of(before), after.last_move))

    easy, medium, hard, expert = (accuracy(grades[name]) for name in LEVELS)
    assert 0 < easy < medium < hard < expert <= 100


@pytest.mark.parametrize("rules", [Rules.of(), Rules.of("egyptian", 4, True), Rules.of("tally", 3)], ids=name_of)
def test_the_chart_starts_open_and_ends_on_the_result(rules):
    games = list(play_match(rules, [level("medium")] * rules.players, seed=8))

    chart = match_chances(games)

    assert len(chart) == len(games)
    assert all(sum(point) == pytest.approx(1, abs=0.002) and min(point) >= 0 for point in chart)
    assert max(chart[0]) < 0.8
    winner = games[-1].points.index(max(games[-1].points))
    assert chart[-1][winner] == 1
    assert chart[-3][winner] > 0.5


def test_a_basra_raises_its_makers_chances():
    view = view_of(opening("5S KH QH 9C", "AH 2H 3H 4H"))
    best, missed = chances(view, Move("KH"))
    assert chances(view, parse_move("5S x AH 2H 3H 4H")) == (best, best)
    assert best[0] > missed[0] + 0.05


@pytest.mark.parametrize(
    ("before", "after", "verdict", "error", "is_listed"),
    [
        (0.6, 0.4, Verdict.MISTAKE, 0.5, True),
        (0.97, 0.3, Verdict.BLUNDER, 0.5, True),
        (1.0, 0.0, Verdict.INACCURACY, 0, True),
        (0.6, 0.37, Verdict.INACCURACY, 0.5, False),
        (0.6, 0.37, Verdict.BEST, 0, False),
        (0.37, 0.6, Verdict.BEST, 0, False),
        (0.6, 0.59, Verdict.BLUNDER, 0.5, False),
        (0.4, 0.6, Verdict.BLUNDER, 0.5, False),
        (0.07, 0.01, Verdict.BLUNDER, 0.5, False),
        (0.99, 0.93, Verdict.BLUNDER, 0.5, False),
    ],
)
def test_a_turning_point_is_a_mistake_that_cost_chances_in_an_open_match(before, after, verdict, error, is_listed):
    chart, grades = [(before, 1 - before), (after, 1 - after)], [Grade(Move("KH"), verdict, 5, error, 4)]
    assert turning_points(chart, grades, sides=[0]) == [0] * is_listed


def test_the_costliest_turning_points_are_kept_in_order_of_play_and_a_timeout_is_none():
    chart = [(first, 1 - first) for first in (0.8, 0.7, 0.65, 0.4, 0.1)]
    grades = [*[Grade(Move("KH"), Verdict.BLUNDER, severity=9)] * 3, None]
    assert turning_points(chart, grades, sides=[0] * 4, most=2) == [0, 2]
