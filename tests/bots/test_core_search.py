"""The core's arithmetic, beliefs and samples, and that it gives the same bits everywhere."""

import ast
import math
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from games.bots import readiness
from games.bots.kinds import kinds_in, kinds_of
from games.bots.levels import choose
from games.bots.readiness import think
from games.engine.moves import parse_move
from games.engine.rules import Rules

from .tables import EVERY_TABLE, name_of, opening, random_match, view_of

np = pytest.importorskip("numpy")

BOTS = Path(readiness.__file__).parent


def worlds_of(thought, count):
    thought.sample(Random(0), count)
    return thought._core["samples"]["worlds"]["hands"][:count].tolist()


def test_the_powers_and_logarithms_are_right_to_five_digits():
    from games.bots.core import arithmetic

    for value in np.linspace(-29, 29, 301):
        assert arithmetic.exp(value) == pytest.approx(math.exp(value), rel=1e-6)
        assert arithmetic.log(math.exp(value)) == pytest.approx(value, abs=1e-5)


@pytest.mark.parametrize("rules", [Rules.of(), Rules.of("egyptian", 4, True)], ids=name_of)
def test_the_network_agrees_with_plain_arithmetic(rules):
    thought = think(view_of(random_match(rules, seed=1)[9]))
    thought.impressions()
    for name in ("forecast", "tells"):
        network = thought._core["model"][name]
        signals = np.zeros(len(network["first"]) - 1)
        np.add.at(signals, network["indexes"][: network["count"]], network["values"][: network["count"]])
        for layer in (network["first"], network["second"], network["last"]):
            sums = signals @ layer[:-1] + layer[-1]
            signals = np.maximum(sums, 0)
        assert network["outputs"] == pytest.approx(sums, abs=1e-4)


@pytest.mark.parametrize("rules", EVERY_TABLE[::3], ids=name_of)
def test_a_sampled_world_deals_only_unseen_cards_and_the_buried_ones_to_their_seats(rules):
    kinds = kinds_of(rules.preset)
    for game in random_match(rules, seed=2)[::-4]:
        view, dealt = view_of(game), game.round
        others = [seat for seat in range(rules.players) if seat != view.seat]
        for hands in worlds_of(think(view), 12):
            hidden = Counter()
            for seat in others:
                hand = Counter(kinds_in(hands[seat]))
                buried = Counter(kinds.of[card] for card in dealt.hands[seat] if card in dealt.buried)
                assert hand.total() == len(dealt.hands[seat]) and buried <= hand
                hidden += hand - buried
            assert hidden <= Counter(kinds.of[card] for card in view.unseen())


def test_a_capture_not_made_is_thought_unlikely_but_never_impossible_and_samples_follow_the_beliefs():
    view = view_of(opening("KS 2H 3H 4H", "9S 9H QS 10S").play(parse_move("KS")))
    thought, kinds = think(view), kinds_of(view.rules.preset)

    held = Counter(kind for hands in worlds_of(thought, 4000) for kind in kinds_in(hands[0]))

    assert 0 < held[kinds.of["9D"]] / 2 < held[kinds.of["6D"]] / 4 / 2
    thought.impressions()
    for kind, share in enumerate(thought._core["guesses"]["shares"][0].tolist()):
        assert held[kind] / 4000 == pytest.approx(3 * share, abs=0.015)


def test_what_was_thought_of_before_changes_no_move():
    views = [view_of(game) for rules in EVERY_TABLE[::9] for game in random_match(rules, seed=3)[::7]]
    in_order = [choose(level, view, effort=0.2) for view in views for level in ("hard", "expert")]

    backwards = [choose(level, view, effort=0.2) for view in views[::-1] for level in ("expert", "hard")]

    assert backwards[::-1] == in_order


def test_the_cache_is_named_after_every_file_that_the_machine_code_is_made_from():
    sources = {path for pattern in readiness.SOURCES for path in BOTS.glob(pattern)}
    for path in BOTS.glob("core/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("games.bots."):
                name = node.module.removeprefix("games.bots.")
                assert name == "readiness" or BOTS / f"{name}.py" in sources, path


@pytest.mark.slow
def test_a_processor_with_no_vectors_gives_the_same_values_to_the_last_bit(tmp_path):
    script = (
        "from random import Random; from tests.bots.tables import *\n"
        "from games.bots.readiness import think; from games.bots.plans import *\n"
        "for view in [view_of(game) for rules in EVERY_TABLE[::11] for game in random_match(rules, 3)[:36:5]]:\n"
        "    thought = think(view); thought.aim_at(Aim(1, 150)); thought.sample(Random(0), 200)\n"
        "    print(thought.impressions(), thought.search(0, Plan(1, 2)), choose('expert', view), choose('hard', view))"
    )
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "XDG_CACHE_HOME": str(tmp_path)}
    here, there = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | each) for each in ({}, plain)
    )
    assert here == there != b""
