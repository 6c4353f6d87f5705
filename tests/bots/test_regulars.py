import json
from functools import cache
from io import StringIO
from itertools import pairwise
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from games import elo
from games.bots.arena import play_match
from games.bots.kinds import kinds_of
from games.bots.ladder import Pairing, fit_ratings
from games.bots.levels import choose
from games.bots.options import Replies, option_of, options_of
from games.bots.regulars import REGULARS
from games.engine.cards import RANK
from games.engine.rules import Rules

from .tables import EVERY_TABLE, level, random_match, reshuffled, view_of


def regulars(*arguments):
    output = StringIO()
    call_command("regulars", *arguments, "--json", stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_the_command_lists_a_ladder_with_no_wide_gap():
    listed = regulars()

    assert len(listed) >= 8
    assert all(row.keys() == {"id", "name", "rating"} for row in listed)
    assert all(0 < upper["rating"] - lower["rating"] <= 150 for lower, upper in pairwise(listed))


def test_measuring_finds_the_weakest_far_below_medium():
    (row,) = regulars("mishmish", "--measure", "--against", "medium", "--matches", "40")

    assert row["measured"] + 2 * row["error"] < 1500
    assert abs(row["measured"] - row["rating"]) < 3 * row["error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nobody"], "no regular “nobody”"),
        (["--measure", "--against", "nobody"], "no bot “nobody”"),
        (["--measure", "--matches", "0"], "at least 1"),
        (["--measure", "--preset", "daq-arba"], "no choices"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        regulars(*arguments)


def test_the_fit_finds_the_ratings_that_made_the_results():
    true = {"medium": 1500, "weak": 1300, "strong": 1750}
    pairs = [("weak", "medium"), ("strong", "weak")]

    fitted = fit_ratings([Pairing(a, b, 10_000, 10_000 * elo.expectation(true[a], true[b])) for a, b in pairs])

    assert {name: found.rating for name, found in fitted.items()} == pytest.approx(true, abs=1)


@pytest.mark.parametrize("name", REGULARS)
def test_each_plays_every_table_legally_and_sees_only_its_own_cards(name):
    for number, rules in enumerate(EVERY_TABLE[:: 7 if name == "sayed" else 2]):
        for game in random_match(rules, number)[number % 9 :: 9]:
            move = choose(name, view_of(game), seed=1)

            assert move in view_of(game).legal_moves()
            assert choose(name, view_of(reshuffled(game, number)), seed=1) == move


@cache
def positions():
    matches = (play_match(Rules.of("classic"), [level("medium")] * 2, seed) for seed in range(8))
    return [view_of(game) for match in matches for game in match if game.turn is not None]


def kept_kinds(view, option):
    return {kinds_of(view.rules.preset).of[card] for card in view.hand if card != option.move.card}


HABITS = {
    "spends a jack": lambda view, option: RANK[option.move.card] == "J",
    "takes a basra": lambda view, option: option.basra > 0,
    "captures": lambda view, option: option.cards > 0,
    "takes a sum": lambda view, option: len(option.move.takes) > 1 and RANK[option.move.card] != "J",
    "takes a point card": lambda view, option: bool({"AS", "AH", "AD", "AC", "2S", "10D"} & {*option.move.takes}),
    "leaves a basra on": lambda view, option: bool(Replies(view).basras_after(option)),
    "sets a trap": lambda view, option: bool(Replies(view).basras_after(option) & kept_kinds(view, option)),
}


def how_often(name, habit):
    """Of the times that it could choose."""
    is_it = HABITS[habit]
    chances = [view for view in positions() if len({is_it(view, option) for option in options_of(view)}) == 2]
    return fmean(is_it(view, option_of(view, choose(name, view))) for view in chances)


@pytest.mark.parametrize(
    ("habit", "more", "less"),
    [
        ("spends a jack", "mishmish", "medium"),
        ("spends a jack", "medium", "abusamir"),
        ("takes a sum", "medium", "mishmish"),
        ("takes a sum", "medium", "zizi"),
        ("takes a point card", "zizi", "abusamir"),
        ("sets a trap", "hamada", "medium"),
        ("leaves a basra on", "medium", "salma"),
        ("captures", "nidal", "fathy"),
    ],
)
def test_a_regulars_way_of_playing_shows(habit, more, less):
    assert how_often(more, habit) > how_often(less, habit) + 0.1


def test_hamada_never_passes_a_basra():
    assert how_often("hamada", "takes a basra") == 1
