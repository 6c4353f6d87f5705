from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.captures import choices
from games.engine.errors import BasraError
from games.engine.presets import PRESETS
from tests.engine.positions import after, calculate, position


def offered(preset, floor, card):
    return [(set(takes), basra) for takes, basra in calculate(PRESETS[preset], floor, card)]


@pytest.mark.parametrize(
    ("floor", "card", "expected"),
    [
        ("5H 4S KC", "9D", {"5H 4S": 0}),
        ("2H 3S 3C", "5D", {"2H 3S": 0, "2H 3C": 0}),
        # Also the example of combining in Wikipedia's "Bastra".
        ("AS 2H 4C 5D", "7H", {"AS 2H 4C": 0, "2H 5D": 0}),
        ("2H 6S 10H 4C", "10S", {"10H 6S 4C": 0}),
        ("AS 2H 3C 4D", "5H", {"AS 2H 3C 4D": 10}),
        ("AS AH 2C 3D 4S 4H", "5H", {"AS AH 2C 3D 4S 4H": 10, "AS AH 3D": 0}),
        ("QS 2H 3C", "KD", {"": 0}),
        ("QS QH KC", "QD", {"QS QH": 0}),
        ("KS KH", "KD", {"KS KH": 10}),
        ("KD 8S X1", "JC", {"KD 8S X1": 0}),
        ("JS AH", "AD", {"AH": 0}),
        ("X1", "JS", {"X1": 0}),
        ("7H 2S", "7D", {"7H": 0}),
        ("", "JS", {"": 0}),
        ("", "X1", {"": 0}),
        ("2H 3S QC", "X1", {"2H 3S QC": 0, "2H 3S": 0, "2H": 0, "3S": 0, "QC": 0}),
    ],
)
def test_a_card_has_these_choices_the_fullest_first(floor, card, expected):
    assert offered("classic", floor, card) == [(set(takes.split()), basra) for takes, basra in expected.items()]


@pytest.mark.parametrize(
    ("preset", "floor", "card", "bonus"),
    [
        ("classic", "JH", "JS", 20),
        ("count", "JH", "JS", 9),
        ("tally", "JH", "JS", 20),
        ("halves", "JH", "JS", 20),
        ("egyptian", "JH", "JS", 0),
        ("yemeni", "JH", "JS", 20),
        ("jordanian", "JH", "JS", 0),
        ("lebanese", "JH", "JS", 10),
        ("palestinian", "JH", "JS", 0),
        ("classic", "JH JD", "JS", 0),
        ("classic", "5H", "JS", 0),
        ("count", "5H", "5S", 9),
        # The komi.
        ("classic", "7H 3S 4C", "7D", 10),
        ("egyptian", "7H 3S 4C", "7D", 0),
        ("egyptian", "6H 4C", "7D", 10),
        ("egyptian", "6H 5C", "7D", 0),
        ("egyptian", "QH", "7D", 0),
        ("egyptian", "JH", "7D", 0),
        ("egyptian", "7D", "7H", 10),
        ("yemeni", "10H QS KC", "7D", 10),
        # The example in Wikipedia's "Bastra": two groups of nine.
        ("yemeni", "AS 2H 7C 8D", "7D", 10),
        ("yemeni", "7H 3S 4C", "7D", 10),
        ("yemeni", "9H", "7D", 10),
        ("yemeni", "6H 4C", "7D", 0),
        ("yemeni", "QH 4C", "7D", 0),
        ("yemeni", "JH", "7D", 0),
        # Doubled.
        ("jordanian", "5H 4C", "9S", 18),
        ("jordanian", "2H", "7D", 14),
        ("jordanian", "QH", "QS", 20),
        ("jordanian", "KH", "KS", 20),
        ("palestinian", "AH", "AS", 2),
        ("palestinian", "3H 4C", "7D", 14),
        # Restricted.
        ("lebanese", "5H", "5S", 10),
        ("lebanese", "5H 4C", "9S", 10),
        ("lebanese", "2H 3S 4C", "9S", 0),
        # Jokers.
        ("classic", "JH", "X1", 30),
        ("count", "JH", "X1", 9),
        ("tally", "6H 2D 4S", "X1", 30),
        ("halves", "KH KS", "X1", 30),
        ("classic", "KH QS", "X1", 0),
        ("classic", "6H 5S", "X1", 0),
        ("classic", "JH JS", "X1", 0),
        ("classic", "X2", "X1", 0),
    ],
)
def test_taking_the_whole_floor_earns_this_bonus(preset, floor, card, bonus):
    assert offered(preset, floor, card)[0] == (set(floor.split()), bonus)


def test_a_restricted_basra_of_two_cards_needs_one_just_laid():
    assert after(position("lebanese", "5H", "4C KS", "9S KH"), "4C", "9S").last.basra == 10
    assert after(position("lebanese", "5H 4C QD", "QS KS", "9S KH"), "QS", "9S").last.basra == 0


def test_the_previous_move_counts_across_a_redeal():
    game = after(position("lebanese", "5H KD", "KS", "4C", stock="9S 2H"), "KS", "4C", "9S")
    assert (game.last.deal, game.last.basra) == (1, 10)


@pytest.mark.parametrize(
    ("preset", "floor", "card", "cause"),
    [
        ("classic", " ".join(rank + suit for rank in "234567" for suit in "SHDC"), "9S", "at most 20 cards"),
        ("classic", "AS " * 100_000, "9S", "at most 20 cards"),
        ("classic", "AS 1H", "9S", "“1H” is not a card"),
        ("classic", "AS", "", "is not a card"),
        ("classic", "AS AS", "9S", "AS is there twice"),
        ("classic", "AS 9S", "9S", "9S is there twice"),
        ("palestinian", "QS", "9S", "do not use QS"),
        ("egyptian", "AS", "X1", "do not use X1"),
        ("daq-arba", "AS", "9S", "no floor"),
    ],
    ids=lambda value: value[:20],
)
def test_the_calculator_refuses_what_cannot_be(preset, floor, card, cause):
    with pytest.raises(BasraError, match=cause):
        calculate(PRESETS[preset], floor, card)


# A second statement of the rule, which shares no code with the engine and tries every subset.
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
VALUES = {rank + suit: value for value, rank in enumerate(RANKS[:10], 1) for suit in "SHDC"}
DECK = [rank + suit for rank in RANKS for suit in "SHDC"] + ["X1", "X2", "X3"]


def subsets(cards):
    return (frozenset(some) for size in range(1, len(cards) + 1) for some in combinations(cards, size))


def brute_force(floor, card):
    if card[0] == "X":
        return {floor}.union(*(brute_force(floor, rank + "S") for rank in RANKS))
    if card[0] == "J":
        return {floor}
    if card not in VALUES:
        return {frozenset(other for other in floor if other[0] == card[0])}
    groups = [some for some in subsets(floor & VALUES.keys()) if sum(map(VALUES.get, some)) == VALUES[card]]

    @cache
    def endings(left):
        return {end for group in groups if group <= left for end in endings(left - group)} or {left}

    return {floor - left for left in endings(floor)}


@given(st.data(), st.sampled_from([DECK, DECK[:20]]), st.sampled_from(DECK[16:]))
def test_captures_agree_with_a_brute_force_search(data, pool, card):
    others = st.sampled_from([other for other in pool if other != card])
    floor = tuple(data.draw(st.lists(others, min_size=data.draw(st.integers(0, 9)), max_size=9, unique=True)))
    found = [frozenset(choice.takes) for choice in choices(PRESETS["classic"], floor, card)]
    assert len(found) == len(set(found))
    assert set(found) == (brute_force(frozenset(floor), card) - {frozenset()} or {frozenset()})
    assert list(map(len, found)) == sorted(map(len, found), reverse=True)
