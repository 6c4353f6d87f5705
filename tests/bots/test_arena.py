import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.arena import Arena, Mirror, Timed, play_match
from games.bots.baselines import BASELINES, greedy
from games.engine.moves import parse_move
from games.engine.rules import Rules

from .tables import opening, view_of


def arena(*arguments):
    output = StringIO()
    call_command("arena", *arguments, stdout=output)
    return output.getvalue()


def test_the_expert_clearly_beats_greedy_in_a_short_seeded_arena():
    report = json.loads(arena("expert", "greedy", "--matches", "10", "--json"))

    assert report["matches"] == 10
    assert report["win_rate"]["mean"] >= 0.7
    assert report["points_a_round"]["low"] > 0


@pytest.mark.parametrize("table", [[], ["--teams"], ["--players", "3"]], ids=str)
def test_a_bot_ties_with_itself_on_mirrored_decks(table):
    report = json.loads(arena("greedy", "greedy", "--matches", "4", "--json", *table))

    assert report["win_rate"]["mean"] == pytest.approx(1 / 3 if "3" in table else 1 / 2)
    assert report["points_a_round"]["mean"] == pytest.approx(0)


def test_the_text_report_has_intervals_and_repeats_with_its_seed():
    first, second = (arena("medium", "easy", "--preset", "yemeni", "--matches", "4") for _ in range(2))

    assert first.startswith("medium against easy: yemeni, 2 players, to 101\n")
    assert first.count("95% confidence interval") == 2
    assert first.split("CPU a move")[0] == second.split("CPU a move")[0]


def test_intervals_come_from_the_spread_between_mirrors():
    mirrors = [Mirror(wins=2, lead=60, rounds=6), Mirror(wins=1, lead=0, rounds=6)] * 50
    played = Arena(Rules.of(), Timed(greedy), Timed(greedy), mirrors=mirrors)

    assert played.lead_a_round() == pytest.approx((5, 0.5025, 4.003, 5.997), abs=0.001)
    assert played.win_rate() == pytest.approx((0.75, 0.025, 0.698, 0.796), abs=0.001)


def test_a_clean_sweep_of_few_matches_is_not_reported_as_certain():
    played = Arena(Rules.of(), Timed(greedy), Timed(greedy), mirrors=[Mirror(2, 100, 5)] * 3)
    assert played.win_rate().low < 0.5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy master", "no bot “master”"),
        ("easy easy --preset poker", "no preset “poker”"),
        ("easy easy --preset daq-arba", "no choices"),
        ("easy easy --preset lebanese --players 3", "number of players"),
        ("easy easy --matches 0", "at least 1"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        arena(*arguments.split())


def test_greedy_takes_the_most_and_otherwise_lays_a_plain_card():
    assert greedy(view_of(opening("9S KS 6C QC", "9H 8H KH KD"))) == parse_move("KS x KH KD")
    assert greedy(view_of(opening("AS 2S 10D QC", "9H 8H KH KD"))) == parse_move("QC")


@pytest.mark.parametrize(("name", "matches"), [("counter", "30"), ("sampler", "6")])
def test_counter_and_sampler_outscore_greedy(name, matches):
    assert json.loads(arena(name, "greedy", "--matches", matches, "--json"))["points_a_round"]["mean"] > 0


@pytest.mark.parametrize(
    ("name", "duel", "teams"),
    [("greedy", (58, 5), (150, 130)), ("counter", (60, 33), (150, 80)), ("sampler", (7, 26), (130, 70))],
)
def test_a_baseline_does_not_change_with_the_code_that_it_shares_with_the_bots(name, duel, teams):
    for rules, points in ((Rules.of(target=0), duel), (Rules.of("tally", 4, teams=True, target=0), teams)):
        *_, game = play_match(rules, [BASELINES[name]] * rules.players, seed=0)
        assert game.points == points
