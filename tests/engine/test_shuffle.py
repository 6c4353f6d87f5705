import pytest

from games.engine.rules import Rules
from games.engine.shuffle import Shuffle
from tests.engine.positions import EVERY_RULES

SHUFFLE = Shuffle(bytes(32), ("0123456789abcdef0123456789abcdef", ""))


@pytest.mark.parametrize(("number", "top"), [(0, "4D 6S QD 2C AC 5D"), (1, "4H 2C 5C 2H AS 9S")])
def test_the_published_decks(number, top):
    assert " ".join(SHUFFLE.deck(Rules.of(), number)[:6]) == top


def test_the_commitment_is_the_sha_256_of_the_secret():
    assert SHUFFLE.commitment == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


def test_a_shuffle_keeps_every_card():
    assert all(sorted(SHUFFLE.deck(rules, 0)) == sorted(rules.fresh_deck()) for rules in EVERY_RULES)


def test_the_secret_each_seed_and_their_order_all_change_the_deck():
    seed = SHUFFLE.seeds[0]
    others = [Shuffle(b"\1" * 32, (seed, "")), *(Shuffle(bytes(32), seeds) for seeds in [("", seed), (seed, seed)])]
    assert len({shuffle.deck(Rules.of(), 0) for shuffle in [SHUFFLE, *others]}) == 4
