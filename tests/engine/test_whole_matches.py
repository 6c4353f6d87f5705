import random
from dataclasses import replace
from itertools import chain, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.basra import Basra
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.engine.rules import Rules
from games.engine.scoring import Item
from tests.engine.positions import EVERY_RULES, MATCHES, label, random_match, result_of

seeds = st.integers(0, 2**32)
one_round = st.sampled_from([replace(rules, target=0) for rules in EVERY_RULES])


@pytest.mark.parametrize("match", MATCHES, ids=lambda match: match["record"]["rules"]["preset"])
def test_a_recorded_match_gives_its_known_result(match):
    assert result_of(match["record"]) == match["expected"]


def test_every_combination_is_counted():
    house, regional, lebanese, daq_arba = 4 * 4 * 3, 4 * 4, 3, 3 * 3
    assert len(EVERY_RULES) == house + regional + lebanese + daq_arba


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_every_combination_plays_to_its_end_and_round_trips(rules):
    states, record = random_match(rules, seed=label(rules))
    read = read_record(record.as_json())
    assert read == record
    played = replay(read)
    assert played.game == states[-1]
    assert min(played.places) == 1


@settings(max_examples=60)
@given(one_round, seeds)
def test_no_card_is_made_or_lost(rules, seed):
    states, _ = random_match(rules, seed)
    deck = sorted(rules.fresh_deck())
    if not rules.preset.is_basra:
        assert all(sorted(chain(game.pile, *game.stacks)) == deck for game in states[:1001])
        return
    for game in states[:-1]:
        now = game.round
        won = [card for play in now.plays if play.takes for card in (play.card, *play.takes)]
        assert sorted(chain(now.stock, now.floor, won, *now.hands)) == deck
        assert sum(game.cards) == len(won)
    assert sum(states[-1].cards) == len(deck)


@settings(max_examples=30)
@given(st.sampled_from(EVERY_RULES), st.sampled_from([0, 101, 121, 151]), seeds)
def test_every_match_ends_once_its_target_is_reached(rules, target, seed):
    rules = replace(rules, target=target * rules.preset.is_basra)
    states, _ = random_match(rules, seed)
    assert states[-1].turn is None
    if rules.preset.is_basra:
        assert max(states[-1].points) >= target
        for points in (game.points for game in states if game.awaits_deal):
            assert max(points) < target or (not rules.preset.house and points.count(max(points)) > 1)


@settings(max_examples=40)
@given(st.integers(2, 4), seeds)
def test_an_egyptian_round_hands_out_13_card_points(players, seed):
    states, _ = random_match(Rules.of("egyptian", players, target=0), seed)
    lines = [line for side in states[-1].finished_rounds[0].sides for line in side.lines]
    assert sum(line.points for line in lines if line.item not in (Item.BASRAS, Item.MOST_CARDS)) == 13


def reshuffled(piles, keep, chance):
    """The same piles, with every card that is not in `keep` moved at random."""
    hidden = [card for card in chain(*piles) if card not in keep]
    shuffled = iter(chance.sample(hidden, len(hidden)))
    return [tuple(card if card in keep else next(shuffled) for card in pile) for pile in piles]


@settings(max_examples=40)
@given(one_round, seeds, st.sampled_from([None, 0, 1]))
def test_an_observation_is_the_same_however_the_unseen_cards_lie(rules, seed, seat):
    chance, changed = random.Random(seed), False
    for game in islice(random_match(rules, seed)[0], 0, None, 3):
        if isinstance(game, Basra):
            seen = {*game.round.buried, *(() if seat is None else game.round.hands[seat])}
            stock, *hands = reshuffled([game.round.stock, *game.round.hands], seen, chance)
            other = replace(game, round=replace(game.round, stock=stock, hands=tuple(hands)))
            assert set(game.observe(seat).unseen()) == set(chain(stock, *hands)) - seen
        else:
            other = replace(game, stacks=tuple(reshuffled(game.stacks, (), chance)))
        assert other.observe(seat) == game.observe(seat)
        changed |= other != game
    assert changed
