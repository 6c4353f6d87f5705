from itertools import pairwise
from random import Random

import pytest

from games.bots import floors
from games.bots.beliefs import Beliefs
from games.bots.endgame import Endgame
from games.bots.levels import choose
from games.bots.model import load
from games.bots.network import WEIGHT_BITS, Network
from games.bots.position import Position
from games.engine.moves import parse_move
from games.engine.rules import Rules

from .tables import EVERY_TABLE, brute_force, name_of, opening, random_match, view_of

DUELS = [rules for rules in EVERY_TABLE if rules.players == 2]


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_the_simulator_offers_the_engines_moves_with_the_engines_results(rules):
    for game in random_match(rules, seed=1)[:-1]:
        view = view_of(game)
        position = Position.of(view)
        assert set(position.moves(view)) == set(position.options())
        for move in view.legal_moves():
            real = game.play(move)
            option = position.floors.option(position.floor, *move)
            ours = position.after(view.seat, option)
            assert ours.floor.key == position.floors.of(real.round.floor, just_laid=not move.takes).key
            assert ours.points == list(real.points)
            assert ours.cards == list(real.cards)
            assert option.basra == real.last.basra


@pytest.mark.parametrize("rules", EVERY_TABLE[:12], ids=name_of)
def test_a_seat_follows_the_others_moves_and_knows_where_buried_cards_went(rules):
    games = next(games for seed in range(99) if (games := random_match(rules, seed))[0].round.buried)
    for before, after in pairwise(games):
        position = Position.of(before.observe(0))
        kind_of = position.floors.kind_of
        for seat, hand in enumerate(before.round.hands):
            buried = [kind_of[card] for card in hand if card in before.round.buried]
            assert sorted(position.known[seat]) == sorted(buried)
        if before.round.deal == after.round.deal and not any(position.known):
            followed = position.after(before.turn, position.floors.option(position.floor, *after.last_move))
            assert followed == Position.of(after.observe(0))


@pytest.mark.parametrize("rules", DUELS, ids=name_of)
def test_the_endgame_solver_agrees_with_brute_force(rules):
    for seed in range(2):
        for game in random_match(rules, seed)[-8 + seed :]:
            view = view_of(game)
            position = Position.of(view)
            if position.is_open:
                moves, endgame = position.moves(view), Endgame(position)
                truth = {option: brute_force(game.play(move), view.seat) for option, move in moves.items()}
                assert truth[endgame.best(position.options())] == max(truth.values())
                assert {option: endgame.value(option) for option in moves} == truth


def test_emptying_the_cache_of_floors_changes_no_move(monkeypatch):
    views = [view_of(game) for game in random_match(Rules.of(target=0), seed=3)[::5]]
    with_a_full_cache = [choose(level, view) for view in views for level in ("hard", "expert")]

    monkeypatch.setattr(floors, "MOST_FLOORS", 20)
    floors.floors_of(views[0].rules).clear()

    assert [choose(level, view) for view in views for level in ("hard", "expert")] == with_a_full_cache
    assert len(floors.floors_of(views[0].rules)) <= 20


def test_the_packed_network_agrees_with_plain_arithmetic():
    rng, one = Random(0), 2**WEIGHT_BITS
    shapes = ((9, 16), (16, 8), (8, 4))
    layers = [[[rng.randint(-one, one) for _ in range(out)] for _ in range(into + 1)] for into, out in shapes]
    inputs = [1, 0, -2.5, 0.25, 1, 3, -0.5, 0.75, 0]

    signals = inputs
    for rows in layers:
        sums = [sum(w * x for w, x in zip(col, [*signals, 1], strict=True)) / one for col in zip(*rows, strict=True)]
        signals = [max(0, each) for each in sums]

    network, numbered = Network(layers), list(enumerate(inputs))
    assert network.outputs(network.begin(numbered[:4]), numbered[4:]) == pytest.approx(sums, abs=0.01)


def test_a_capture_not_made_is_thought_unlikely_but_never_impossible():
    view = view_of(opening("KS 2H 3H 4H", "9S 9H QS 10S").play(parse_move("KS")))
    position = Position.of(view)
    beliefs = Beliefs.of(view, position.floors, load("duel").habits)

    hands = [hand for (hand,) in beliefs.sample_hands(position, Random(0), 2000)]

    nine, six = position.floors.kind_of["9D"], position.floors.kind_of["6D"]
    nines, sixes = (sum(hand.count(kind) for hand in hands) / position.unseen[kind] for kind in (nine, six))
    assert 0 < nines < sixes / 2
