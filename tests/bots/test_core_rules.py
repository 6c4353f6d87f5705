"""The compiled core against the engine, under every preset, seating and own rule."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.bots.kinds import kinds_of
from games.bots.options import options_of
from games.bots.plans import Aim, Plan
from games.bots.readiness import think
from games.engine.basra import Basra
from games.engine.cards import RANK, VALUE, parse_cards
from games.engine.presets import Scoring
from games.engine.rules import Rules

from .tables import EVERY_TABLE, at_random, brute_force, name_of, random_match, view_of

OWN_RULES = {
    "hand": st.sampled_from((4, 6)),
    "komi": st.sampled_from(("none", "egyptian", "yemeni")),
    "basra": st.integers(1, 50) | st.just("doubled"),
    "jack_basra": st.integers(0, 100),
    "two": st.sampled_from(("2S", "2C")),
    "most_cards": st.integers(0, 100),
    "carried": st.booleans(),
}
DUELS = [rules for rules in EVERY_TABLE if rules.players == 2]
seeded = settings(derandomize=True, deadline=None, database=None)


@st.composite
def tables(draw, among=EVERY_TABLE):
    stock = draw(st.sampled_from(among))
    may_change = stock.preset.scoring is Scoring.POINTS
    changes = draw(st.fixed_dictionaries({}, optional=OWN_RULES if may_change else {}))
    return Rules.of(stock.preset.name, stock.players, stock.teams, stock.jokers, 0, changes)


def assert_same_options(view):
    thought = think(view, reads_moves=False)
    fields = ["kind", "cards", "points", "basra", "worth"]
    found = dict(zip(thought.moves, thought.options[fields].tolist(), strict=True))
    assert found == {each.move: tuple(getattr(each, name) for name in fields) for each in options_of(view)}
    return thought


def assert_same_round(rules, games):
    kinds = kinds_of(rules.preset)
    for game in games:
        view, dealt = view_of(game), game.round
        position = assert_same_options(view)._core["nodes"][0]["position"]
        seats = [(view.leader + step) % rules.players for step in range(rules.players)]
        sides = [rules.side_of(seat) for seat in seats[: rules.sides]]
        assert seats[position["seat"]] == game.turn
        assert position["stock"] == len(dealt.stock)
        assert position["unplayed"] == sum(map(kinds.key, (*dealt.hands, dealt.stock)))
        assert position["buried"] == kinds.key(set(dealt.buried) & set(dealt.stock))
        for place, seat in enumerate(seats):
            assert position["sizes"][place] == len(dealt.hands[seat])
            assert position["known"][place] == kinds.key(set(dealt.buried) & set(dealt.hands[seat]))
            assert position["hands"][place] == (kinds.key(view.hand) if seat == game.turn else 0)
        assert position["points"][: rules.sides].tolist() == [game.points[side] for side in sides]
        assert position["cards"][: rules.sides].tolist() == [game.scores[side].cards for side in sides]


def assert_same_ending(game):
    """With one card left nothing is hidden, so a search to the end gives the engine's lead."""
    thought, side = think(view_of(game)), game.rules.side_of(game.turn)
    thought.sample(Random(0), 30_000)
    for option, impression in enumerate(thought.impressions()):
        points = game.play(thought.moves[option]).points
        lead = points[side] - (sum(points) - points[side]) / (len(points) - 1)
        searched = thought.search(option, Plan(trust=1, to_the_end=True))
        assert searched == pytest.approx(lead, abs=0.001 * abs(lead - impression) + 1e-9)


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_a_round_has_the_engines_moves_and_scores_at_every_table(rules):
    games = random_match(rules, seed=1)
    assert_same_round(rules, games)
    assert_same_ending(games[-1])


@settings(seeded, max_examples=80)
@given(tables(), st.integers(0, 10**6), st.integers(0, 3))
def test_so_it_has_under_own_rules_whoever_leads(rules, seed, number):
    deck = tuple(Random(seed).sample(rules.fresh_deck(), len(rules.fresh_deck())))
    game = Basra.start(rules, deck)
    games = [replace(game, round=game.round.dealt(rules, number, deck))]
    while (game := games[-1].play(at_random(view_of(games[-1]), seed))).turn is not None:
        games.append(game)
    assert_same_round(rules, games)
    assert_same_ending(games[-1])


def test_a_later_round_starts_from_the_points_and_the_prize_that_it_carries():
    rules = Rules.of("egyptian", 4, True)
    matches = (random_match(rules, seed) for seed in range(99))
    carried = next(filter(None, ([game for game in games if game.stake > 30][:48] for games in matches)))
    assert_same_round(rules, carried)
    assert_same_ending(carried[-1])


@settings(seeded, max_examples=500)
@given(tables(), st.randoms(use_true_random=True), st.integers(1, 11), st.sampled_from((3, 5, 10, 13)))
@example(Rules.of(jokers=3), None, 0, 0)
def test_any_floor_has_the_engines_captures(rules, rng, size, highest):
    """Play seldom reaches the floors of many low cards, which have the most ways to capture."""
    if rng:
        low = [card for card in rules.fresh_deck() if VALUE.get(card, 11) <= highest or RANK[card] == "J"]
        floor = rng.sample(low, size)
        hand = rng.sample([card for card in rules.fresh_deck() if card not in floor], 6)
    else:
        floor, hand = parse_cards("AS AH 2S 2H 3S 3H 4S 5S 6S 7S 8S 9S 10S"), parse_cards("X1 10H 9H 8H 7H 6H")
    view = view_of(Basra.start(rules, rules.fresh_deck()))
    assert_same_options(replace(view, floor=tuple(floor), hand=tuple(hand), buried=()))


@settings(seeded, max_examples=30)
@given(tables(DUELS), st.integers(0, 10**6))
def test_the_solver_agrees_with_brute_force(rules, seed):
    for game in random_match(rules, seed)[-7:]:
        if (view := view_of(game)).is_open:
            thought = think(view)
            truth = [brute_force(game.play(move), view.seat) for move in thought.moves]
            assert [thought.solve(option) for option in range(len(truth))] == truth


def test_the_solver_knows_who_wins_the_match():
    for seed in range(20):
        game = random_match(Rules.of(target=0), seed)[-6]
        thought = think(view_of(game))
        thought.aim_at(Aim(0, 2))
        for option, move in enumerate(thought.moves):
            if lead := brute_force(game.play(move), game.turn):
                assert thought.solve(option) == (1 if lead > 0 else -1)
