import os
import subprocess
import sys
from dataclasses import replace

import pytest

from games.bots.greedy import greedy_move
from games.bots.levels import LEVELS, choose
from games.engine.game import start
from games.engine.moves import FLIP, parse_move
from games.engine.presets import Komi
from games.engine.rules import Rules

from .tables import EVERY_TABLE, brute_force, name_of, opening, random_match, reshuffled, view_of


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_every_level_plays_legally_at_every_table(rules):
    # The opening, the middle, and every move of the last deals, which may be short or uneven.
    games = random_match(rules, seed=2)
    for game in games[:-9:9] + games[-9:]:
        view = view_of(game)
        for name in LEVELS:
            assert choose(name, view, effort=0.1) in view.legal_moves()
        assert greedy_move(view) in view.legal_moves()


@pytest.mark.parametrize(
    ("name", "players", "changes"),
    [
        ("classic", 2, {"komi": Komi.YEMENI, "basra": 50, "jack_basra": 100, "most_cards": 100, "carried": True}),
        ("egyptian", 3, {"hand_size": 6, "komi": None, "two": "2S", "most_cards": 0}),
        ("lebanese", 4, {"hand_size": 4, "komi": Komi.EGYPTIAN, "doubled": True}),
        ("palestinian", 4, {"hand_size": 6, "komi": Komi.EGYPTIAN, "doubled": False, "basra": 1}),
    ],
)
def test_every_level_plays_legally_under_changed_rules(name, players, changes):
    stock = Rules.of(name, players, target=0)
    games = random_match(replace(stock, preset=replace(stock.preset, **changes)), seed=2)
    for view in map(view_of, games[::5]):
        for level in LEVELS:
            assert choose(level, view, effort=0.1) in view.legal_moves()


@pytest.mark.parametrize("name", LEVELS)
def test_in_daq_arba_every_level_flips(name):
    rules = Rules.of("daq-arba")
    assert choose(name, start(rules, rules.fresh_deck()).observe(0)) == FLIP


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("rules", [Rules.of(target=0), Rules.of("egyptian", 4, True, target=0)], ids=name_of)
def test_reshuffling_the_unseen_cards_changes_no_move(name, rules):
    for game in random_match(rules, seed=4)[:40:5]:
        other = reshuffled(game, seed=game.ply)
        assert other.round != game.round
        assert choose(name, view_of(other), seed=7) == choose(name, view_of(game), seed=7)


def test_moves_do_not_depend_on_hash_randomisation():
    script = (
        "from tests.bots.tables import *\n"
        "seats = [level(name, 0.2) for name in ('easy', 'medium', 'hard', 'expert')]\n"
        "print([str(game.last_move) for game in play_match(Rules.of('classic', 4, False, 3, 0), seats, 1)])"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in ("1", "2")
    )
    assert first == second


@pytest.mark.parametrize("name", ["medium", "hard", "expert"])
def test_a_basra_is_not_missed(name):
    view = view_of(opening("5S KH QH 9C", "AH 2H 3H 4H"))
    assert choose(name, view) == parse_move("5S x AH 2H 3H 4H")


def test_a_beginner_usually_sees_a_capture_and_sometimes_misses_it():
    view = view_of(opening("9S KH KD 2C", "4H 5H QH 10H"))
    captures = sum(bool(choose("easy", view, seed).takes) for seed in range(100))
    assert 40 < captures < 90


def outcome(game, seat):
    """With perfect play to the end of the round: 1 if the seat has won the match, -1 if lost, else 0."""
    if game.turn is None:
        ours, theirs = game.standings()[seat], game.standings()[1 - seat]
        return game.finished * ((ours > theirs) - (ours < theirs))
    outcomes = [outcome(game.play(move), seat) for move in view_of(game).legal_moves()]
    return max(outcomes) if game.turn == seat else min(outcomes)


def test_the_expert_gives_up_points_to_keep_a_match_alive():
    game = random_match(Rules.of("palestinian", target=0), seed=110)[33]
    far_from_the_end, near_it = (replace(game, rules=Rules.of("palestinian", target=n)) for n in (101, 35))

    for_points, for_the_match = choose("expert", view_of(far_from_the_end)), choose("expert", view_of(near_it))

    assert brute_force(game.play(for_points), game.turn) > brute_force(game.play(for_the_match), game.turn)
    assert outcome(near_it.play(for_points), game.turn) == -1
    assert outcome(near_it.play(for_the_match), game.turn) == 0


def test_an_unknown_level_or_a_seat_out_of_turn_is_refused():
    game = opening("5S KH QH 9C", "AH 2H 3H 4H")
    with pytest.raises(ValueError, match="no level 'master'"):
        choose("master", game.observe(0))
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose("easy", game.observe(1))
