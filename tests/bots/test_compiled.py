"""The trainer's compiled simulator against the engine and the code that the site plays with."""

from random import Random

import pytest

from games.bots import training
from games.bots.beliefs import Beliefs
from games.bots.endgame import Endgame
from games.bots.features import INPUTS, Features
from games.bots.floors import floors_of
from games.bots.model import Model
from games.bots.position import Position
from games.engine.basra import Basra
from games.engine.rules import Rules

from .tables import EVERY_TABLE, name_of, view_of

pytestmark = pytest.mark.slow

FIELDS = ("kind", "after", "cards", "points", "basra", "worth", "style")


@pytest.fixture(scope="module")
def fit():
    """Random weights, large enough that every input matters."""
    # Imported only here, with the rest of the simulator, so that collecting the tests stays quick.
    pytest.importorskip("numba")
    fit = pytest.importorskip("games.bots.training.fitting").Fit.from_nothing("general", 1, seed=0)
    for learner in fit.learners.values():
        learner.layers[-1] *= 20
    return fit


def in_step(simulator, rules, seed):
    """Play one round of random moves on the engine and the simulator. Yield each view with the simulator's options."""
    rng, table, copy, floors = Random(seed), simulator.table, simulator.game, floors_of(rules)
    deck = tuple(rng.sample(rules.fresh_deck(), len(rules.fresh_deck())))
    training.tables.set_rules(table, rules)
    copy.deck[: len(deck)] = [floors.kind_of[card] for card in deck]
    training.rounds.start(table, copy)
    training.reading.meet_strangers(simulator.beliefs)
    game = Basra.start(rules, deck)
    while game.turn is not None:
        view, dealt = view_of(game), copy.dealt
        options = [copy.options[index] for index in range(training.rounds.list_options(table, copy))]
        yield view, options
        # The simulator has no suits, so of two jacks it plays the one that was seen buried.
        moves = view.legal_moves()
        buried = {floors.kind_of[card] for card in view.hand if card in view.buried}
        move = rng.choice(
            [each for each in moves if each.card in view.buried or floors.kind_of[each.card] not in buried]
        )
        played = floors.option(Position.of(view).floor, *move)
        (option,) = (each for each in options if (each.kind, each.after) == (played.kind, played.after))
        training.self_play.watch(simulator, option)
        training.rounds.play(table, copy, option)
        if copy.dealt != dealt:
            training.reading.begin_deal(simulator.beliefs)
        game = game.play(move)

    cards = list(copy.cards[: rules.sides])
    prizes = [rules.preset.most_cards * (each == max(cards) and cards.count(each) == 1) for each in cards]
    assert (copy.to_play, cards) == (0, list(game.cards))
    assert list(copy.points[: rules.sides] + prizes) == list(game.points)


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_the_moves_and_scores_are_the_engines(fit, rules):
    for seed in range(6):
        for view, options in in_step(fit.simulator(), rules, seed):
            expected = [tuple(getattr(each, name) for name in FIELDS) for each in Position.of(view).moves(view)]
            assert sorted(tuple(each[name] for name in FIELDS) for each in options) == sorted(expected)


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_the_beliefs_features_and_forecasts_are_the_sites(fit, rules):
    simulator, stored = fit.simulator(), fit.weights()
    row = simulator.examples.layers.inputs[-1]
    network, habits = Model.of(stored)
    table, game, guesses, copy = simulator.table, simulator.game, simulator.guesses, simulator.networks.layers
    for view, options in in_step(simulator, rules, seed=7):
        position = Position.of(view)
        if position.is_open:
            continue
        beliefs = Beliefs.of(view, position.floors, habits)
        for seat in position.others:
            assert simulator.beliefs.temperaments[seat] == pytest.approx(beliefs.temperaments[seat], abs=0.01)
            if position.hand_sizes[seat]:
                assert simulator.beliefs.odds[seat] == pytest.approx(beliefs.odds[seat], rel=0.03)

        # The site's networks round their sums, so the features are compared on the same beliefs.
        same = Beliefs(habits, simulator.beliefs.temperaments.tolist(), simulator.beliefs.odds.tolist())
        features = Features(position, same)
        training.forecasting.begin_forecast(table, game, simulator.beliefs, guesses, copy)
        for option in options:
            (ours,) = (each for each in position.floor[option.kind] if each.after == option.after)
            expected = [0.0] * INPUTS
            for index, value in features.shared() + features.after(ours):
                expected[index] += value
            training.forecasting.put_move(table, game, guesses, copy, option)
            training.networks.write_inputs(copy, row)
            training.networks.run(copy)
            assert row.tolist() == pytest.approx(expected, abs=1e-5)
            outputs = network.outputs(network.begin(features.shared()), features.after(ours))
            assert copy.outputs == pytest.approx(outputs, abs=0.02)


@pytest.mark.parametrize("rules", EVERY_TABLE, ids=name_of)
def test_the_greedy_players_are_the_sites(fit, rules):
    simulator, sparring = fit.simulator(), training.sparring
    table, game = simulator.table, simulator.game
    for view, options in in_step(simulator, rules, seed=3):
        position, hand = Position.of(view), game.hands[view.seat][: len(view.hand)]
        expected = position.floor.richest(tuple(hand))

        floor = training.captures.floor_of(table, position.floor.key)
        assert hand[sparring.richest(floor, hand, len(hand))] == expected.kind
        # This one breaks ties by chance.
        chosen = sparring.count_replies(table, game, len(options), position.floors.card_worth, 0.0)
        assert options[chosen].worth == pytest.approx(expected.worth)


def test_the_last_deal_is_played_as_well_as_the_site_solves_it(fit):
    simulator, losses = fit.simulator(), []
    for seed in range(20):
        for view, options in in_step(simulator, Rules.of(target=0), seed):
            if (position := Position.of(view)).is_open:
                values = {(each.kind, each.after): Endgame(position).value(each) for each in position.options()}
                chosen = options[training.sparring.finish_duel(simulator.table, simulator.game, len(options))]
                losses.append(max(values.values()) - values[chosen.kind, chosen.after])
    # It looks ahead only to each card's richest capture, which is rarely the wrong one.
    assert losses.count(0) > 0.97 * len(losses)
