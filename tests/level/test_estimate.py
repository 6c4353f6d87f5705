from functools import cache, partial
from statistics import fmean

import pytest

from games.analysis.grades import Grade, grade
from games.analysis.level.choices import LARGEST_LOSS, Choice, Evidence
from games.analysis.level.estimate import MIDDLE, MOST_ROUNDS, Played, level_of
from games.bots.arena import play_match
from games.bots.levels import choose
from games.bots.regulars import REGULARS
from games.engine.rules import Rules
from tests.bots.tables import opening, view_of

from .players import at_random, medium
from .trials import played_by

DUEL, TEAMS = Rules.of(target=0), Rules.of("egyptian", 4, True, target=0)


@cache
def rounds_of(name, rules=DUEL, count=20):
    player = at_random if name == "random" else partial(choose, name)
    seats = [player, *[medium] * (rules.players - 1)]
    return [played_by(0, list(play_match(rules, seats, seed)), effort=0.2) for seed in range(count)]


@pytest.mark.parametrize("name", ["mishmish", "hamada", "fathy", "nawal"])
def test_a_regulars_level_is_near_its_rating(name):
    found = level_of(rounds_of(name))

    assert abs(found.level - REGULARS[name].rating) < 2.5 * found.error < 125
    assert found.rounds == 20


@pytest.mark.parametrize("rules", [DUEL, TEAMS, Rules.of("lebanese", target=0), Rules.of("halves", 3)], ids=str)
def test_medium_is_in_the_middle_and_random_play_far_below_at_any_table(rules):
    assert level_of(rounds_of("medium", rules, 6)).level == pytest.approx(MIDDLE, abs=60)
    assert level_of(rounds_of("random", rules, 6)).level < MIDDLE - 130


def test_more_rounds_are_surer_and_one_round_claims_little():
    rounds = rounds_of("nawal")
    one, ten, twenty = (level_of(rounds[:count]) for count in (1, 10, 20))

    assert one.error > 1.5 * ten.error > 1.5 * twenty.error
    assert fmean(level_of([each]).level for each in rounds) < twenty.level - 50


def test_duels_and_larger_tables_add_up():
    duels, teams = rounds_of("nawal")[:6], rounds_of("nawal", TEAMS, 6)

    both = level_of(duels + teams)

    assert both.rounds == 12
    assert both.error < min(level_of(duels).error, level_of(teams).error)
    assert both.level > min(level_of(duels).level, level_of(teams).level)


def test_only_the_latest_rounds_with_a_choice_count():
    latest = (rounds_of("nawal") * 5)[:MOST_ROUNDS]
    nothing = Played(True, Evidence())

    assert level_of([*rounds_of("mishmish"), *latest, nothing]) == level_of(latest)
    assert level_of([nothing]) is None


def test_one_swing_counts_for_no_more_than_the_largest_loss():
    assert Choice.among([0, 60], loss=60, usual=0, is_last_deal=True) == (LARGEST_LOSS, 0, LARGEST_LOSS / 2, True)


def test_a_grade_keeps_its_choice_and_one_stored_without_still_opens():
    view = view_of(opening("5S 9H KC 2D", "5H 4C 8D QS"))
    graded = grade(view, view.legal_moves()[0])
    stored = graded.as_dict()

    assert graded.choice.loss == graded.loss
    assert Grade.from_dict(stored) == graded
    del stored["choice"]
    assert Grade.from_dict(stored).choice is None
