import json
from datetime import date, timedelta

import pytest
from django.core.management import CommandError, call_command

from games.analysis.puzzles.solving import trap_of
from games.bots.greedy import greedy_move
from games.engine.moves import parse_move
from games.features.learn.habits import HABITS
from games.features.learn.puzzles import judging
from games.features.learn.puzzles.shipped import for_players_of, of_the_day


def final_lead(game, seat):
    """Every line through the engine itself, with none of the bots' code."""
    if game.turn is None:
        return game.points[seat] - game.points[1 - seat]
    leads = [final_lead(game.play(move), seat) for move in game.observe(game.turn).legal_moves()]
    return max(leads) if game.turn == seat else min(leads)


@pytest.fixture(scope="module", params=["classic", "egyptian"])
def preset(request):
    return request.param


@pytest.fixture(scope="module")
def positions(preset):
    return [(puzzle.game(), puzzle.solution) for puzzle in for_players_of(preset)]


def test_there_are_enough_puzzles_of_each_kind(positions, preset):
    assert len(positions) >= 500
    greedy_wrong = [str(greedy_move(game.observe(game.turn))) not in found["accepted"] for game, found in positions]
    assert sum(greedy_wrong) >= len(positions) / 2
    exact = [game for game, found in positions if found["exact"]]
    assert len(exact) >= len(positions) / 3
    for game in exact:
        rules = game.rules
        assert (rules.preset.name, rules.players, rules.jokers, game.round.number) == (preset, 2, 0, 0)


@pytest.mark.slow
def test_every_exact_puzzle_agrees_with_brute_force(positions):
    for game, solution in positions:
        if solution["exact"]:
            leads = {
                str(move): final_lead(game.play(move), game.turn) for move in game.observe(game.turn).legal_moves()
            }
            best, second, *_ = sorted(leads.values(), reverse=True)
            assert leads[solution["best"]] == best >= second + 3
            assert solution["losses"] == {move: best - lead for move, lead in leads.items()}
            end = game
            for move in solution["line"]:
                end = end.play(parse_move(move))
            assert end.turn is None and final_lead(end, game.turn) == best


def test_every_puzzle_has_one_answer_and_a_loss_for_every_move(positions):
    for game, solution in positions:
        assert set(solution["losses"]) == set(map(str, game.observe(game.turn).legal_moves()))
        assert solution["accepted"] == [solution["best"]] == solution["line"][:1]
        assert sorted(solution["losses"].values())[1] >= 3


def test_every_puzzle_is_filed_under_its_trap(positions, preset):
    traps = [trap_of(game, solution) for game, solution in positions]
    assert traps == [puzzle.trap for puzzle in for_players_of(preset)]
    assert min(sum(trap in habit.reasons for trap in traps) for habit in HABITS) >= 18


def test_the_hand_that_a_card_counter_works_out_is_the_real_one(positions):
    last_deals = [game for game, solution in positions if solution["exact"]]
    assert any(game.round.buried for game in last_deals)
    for game in last_deals:
        assert sorted(judging._other_hand(game.observe(game.turn))) == sorted(game.round.hands[1 - game.turn])


def test_the_puzzle_of_the_day_does_not_repeat_within_a_year(preset):
    assert len({of_the_day(date(2027, 1, 1) + timedelta(days), preset).code for days in range(365)}) == 365


def test_the_command_makes_the_shipped_puzzles(capsys, preset):
    call_command("puzzles", "--count", "1", "--preset", preset, "--json")
    made, first = json.loads(capsys.readouterr().out), for_players_of(preset)[0]
    assert (made["record"], made["best"], made["margin"], made["trap"]) == (
        json.loads(first.record),
        first.solution["best"],
        first.solution["margin"],
        first.trap,
    )


@pytest.mark.parametrize("name", ["poker", "count", "daq-arba"])
def test_the_command_refuses_other_presets(name):
    with pytest.raises(CommandError, match=name):
        call_command("puzzles", "--count", "1", "--preset", name)
