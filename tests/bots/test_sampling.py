from collections import Counter
from random import Random

import pytest

from games.bots.sampling import even_hands, even_picks, even_rolls


def test_rolls_and_picks_are_spread_evenly():
    assert sorted(int(10 * roll) for roll in even_rolls(Random(0), 10)) == list(range(10))
    assert Counter(even_picks([1, 0, 3, 4], Random(0), 16)) == {0: 2, 2: 6, 3: 8}


def test_hands_hold_each_card_as_often_as_its_weight_says():
    hands = even_hands([1] * 10 + [2] * 5, 4, Random(0), 100)
    held = Counter(index for hand in hands for index in hand)
    assert [held[index] for index in range(15)] == [20] * 10 + [40] * 5


@pytest.mark.parametrize("weights", [[1, 1, 1, 1], [1e9, 1, 1, 1e-9], [1e9, 1e9, 1, 1, 1, 1]])
@pytest.mark.parametrize("samples", [1, 50])
def test_no_hand_holds_a_card_twice_however_few_there_are(weights, samples):
    hands = even_hands(weights, 4, Random(0), samples)
    assert [len(set(hand)) for hand in hands] == [4] * samples
