"""Seeded tournaments of every format and size, each checked by the referee."""

from functools import partial
from itertools import combinations
from random import Random

import pytest

from games.features.tournaments.formats.look_ahead import LookAhead
from games.features.tournaments.formats.standings import standings
from games.features.tournaments.formats.state import Format, Meeting, State
from tests.tournaments.referee import fewest_repeats
from tests.tournaments.stories import InMemory, OnTheSite, Story

slow = partial(pytest.param, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("format", "sizes", "seeds"),
    [
        ("swiss", range(4, 11), range(8)),
        ("swiss", (13, 16, 17, 33, 55), range(1)),
        ("round-robin", range(3, 17), range(3)),
        ("knockout", (*range(2, 19), 100, 256), range(3)),
        slow("swiss", range(4, 11), range(8, 160)),
        slow("swiss", range(11, 25), range(1, 13)),
        slow("swiss", (48, 49, 101, 256), range(1)),
        slow("round-robin", range(3, 17), range(3, 75)),
        slow("knockout", range(2, 34), range(3, 35)),
        slow("knockout", range(34, 257), range(1)),
    ],
    ids=str,
)
def test_the_rules_hold_through_the_ordinary_mess(format, sizes, seeds):
    for size in sizes:
        for seed in seeds:
            Story(InMemory, format, size, seed).tell()


@pytest.mark.parametrize("format", ["swiss", "round-robin", "knockout"])
@pytest.mark.parametrize(("sizes", "seeds"), [((5,), range(1)), slow((4, 6, 7), range(3))], ids=str)
def test_they_hold_on_the_site(mona, format, sizes, seeds):
    for size in sizes:
        for seed in seeds:
            Story(partial(OnTheSite, mona), format, size, seed, mess=0.15 * (1 + seed), rounds=4).tell()


@pytest.mark.parametrize("seeds", [range(3), slow(range(3, 40))], ids=str)
def test_a_swiss_of_the_most_rounds_plays_them_all_with_no_repeat_and_no_second_bye(seeds):
    for size in range(4, 13):
        for seed in seeds:
            referee = Story(InMemory, "swiss", size, seed, mess=0, rounds=9).tell()
            assert referee.round == min(9, size - 1)
            assert len({frozenset(game.sides) for game in referee.games}) == len(referee.games)


def test_the_look_ahead_finds_the_fewest_repeats():
    chance = Random(0)
    for _ in range(150):
        players, rounds, density = tuple(range(chance.randint(2, 6))), chance.randint(1, 6), chance.random()
        met = frozenset(frozenset(pair) for pair in combinations(players, 2) if chance.random() < density)
        unmet = tuple(sum(1 << b for b in players if a != b and frozenset((a, b)) not in met) for a in players)
        fewest = fewest_repeats(players, met, rounds)
        assert LookAhead().allows(unmet, rounds, fewest)
        assert not LookAhead().allows(unmet, rounds, fewest - 1)


@pytest.mark.parametrize(("has_old_rules", "places"), [(False, [6, 6]), (True, [6, 7])])
def test_tie_breaks_come_in_order(has_old_rules, places):
    meetings = [
        Meeting(1, 0, (1, 2), (0, 2), (0, 10)),
        Meeting(1, 1, (3, 4), (0, 2), (0, 30)),
        Meeting(2, 0, (1, 5), (2, 0), (5, 0)),
        Meeting(2, 1, (3, 6), (1, 1), (7, 7)),
    ]
    rows = standings(
        State(Format.SWISS, 3, 2, tuple(range(1, 9)), meetings=tuple(meetings), has_old_rules=has_old_rules)
    )
    assert [(row.entrant, row.score, row.opponents) for row in rows] == [
        *[(2, 1, 1), (4, 1, 0.5), (1, 1, 0), (6, 0.5, 0.25), (3, 0.5, 0.25), (7, 0, 0), (8, 0, 0), (5, 0, 0)]
    ]
    assert [row.tie_break for row in rows[:5]] == ["opponents"] * 3 + ["difference"] * 2
    assert [row.place for row in rows[5:7]] == places
