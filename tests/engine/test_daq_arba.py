from dataclasses import replace

import pytest

from games.engine.cards import parse_cards
from games.engine.daq_arba import DaqArba, Effect
from games.engine.errors import IllegalMoveError
from games.engine.places import places
from games.engine.rules import Rules
from tests.engine.positions import after


def table(pile, *stacks):
    rules = Rules.of("daq-arba", len(stacks))
    return DaqArba(rules, tuple(map(parse_cards, stacks)), parse_cards(pile), (None,) * len(stacks))


def flipped(game, times=1):
    return after(game, *["flip"] * times)


@pytest.mark.parametrize(
    ("players", "jokers", "each", "pile"), [(2, 3, 27, 1), (2, 0, 25, 2), (3, 2, 17, 3), (4, 0, 12, 4)]
)
def test_stacks_are_equal_and_the_rest_starts_the_pile(players, jokers, each, pile):
    rules = Rules.of("daq-arba", players, jokers=jokers)
    deck = rules.fresh_deck()
    game = DaqArba.start(rules, deck)
    assert list(map(len, game.stacks)) == [each] * players
    assert game.stacks[1][:2] == (deck[1], deck[1 + players])
    assert (game.pile, game.turn, game.owed) == (deck[-pile:], 0, 0)


@pytest.mark.parametrize(
    ("pile", "card", "effect", "turn", "owed", "burnt"),
    [
        ("5S AH AD", "AS", Effect.TAKES, 0, 0, ""),
        ("5S AH", "AS", Effect.ACES_BURNT, 1, 0, "AH AS"),
        ("AH 5S", "AS", Effect.DEMANDS, 1, 4, ""),
        ("", "AS", Effect.DEMANDS, 1, 4, ""),
        ("5S", "JH", Effect.TAKES, 0, 0, ""),
        ("5S", "X1", Effect.TAKES, 0, 0, ""),
        ("", "JH", Effect.BURNT, 1, 0, "JH"),
        ("", "X1", Effect.BURNT, 1, 0, "X1"),
        ("KH 5S", "5D", Effect.TAKES, 0, 0, ""),
        ("5S KH", "5D", Effect.NONE, 1, 0, ""),
    ],
)
def test_what_a_flip_does(pile, card, effect, turn, owed, burnt):
    game = flipped(table(pile, f"{card} 2C", "3C"))
    assert (game.last.effect, game.turn, game.owed, game.burnt) == (effect, turn, owed, set(burnt.split()))


def test_a_pile_goes_under_the_stack_bottom_card_first():
    game = flipped(table("KH 5S", "5D 2C", "3C"))
    assert (game.stacks[0], game.pile) == (("2C", "KH", "5S", "5D"), ())


def test_four_owed_cards_take_nothing_and_demand_nothing():
    game = flipped(table("", "AS 2C", "5H 5D JC AH 3C", "4C"), 5)
    assert (len(game.pile), game.burnt, game.turn, game.owed, game.last.paid) == (5, {"JC"}, 2, 0, 4)


def test_an_ace_paid_first_burns_both_and_cancels_the_rest():
    game = flipped(table("", "AS 2C", "AH 3C", "4C"), 2)
    assert (game.burnt, game.turn, game.owed) == ({"AS", "AH"}, 2, 0)


def test_a_last_ace_still_demands_and_a_debt_goes_out_with_its_player():
    game = flipped(table("", "AS", "5H 6H", "4C 9C", "7C 8C"), 3)
    assert (game.out, game.turn, game.owed) == ((0, 1), 2, 0)
    assert flipped(game, 2).turn == 2
    ended = flipped(game, 3)
    assert places(ended.rules, ended.standings()) == (4, 3, 2, 1)
    with pytest.raises(IllegalMoveError, match="already ended"):
        flipped(ended)


def test_from_flip_1001_a_pile_leaves_the_game():
    game = table("5S", "5D", "3C")
    assert flipped(replace(game, ply=999)).stacks[0] == ("5S", "5D")
    late = flipped(replace(game, ply=1000))
    assert (late.stacks[0], late.pile, late.finished) == ((), (), True)


def test_the_only_move_is_flip():
    with pytest.raises(IllegalMoveError, match="the only move"):
        after(table("", "AS", "5H"), "AS")
