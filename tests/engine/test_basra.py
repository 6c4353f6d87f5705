from dataclasses import replace

import pytest

from games.engine.basra import Basra
from games.engine.errors import AmbiguousMoveError, IllegalMoveError, RulesError
from games.engine.places import places
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from tests.engine.positions import after, deck_starting, laid_out, position, random_match


def test_the_presets_are_frozen():
    """Stored matches replay under these values."""
    fields = ("hand_size", "komi", "basra", "doubled", "restricted", "jack_basra", "scoring", "two", "most_cards")
    table = {
        name: (
            len(preset.ranks) * 4,
            *(getattr(preset, field) for field in fields),
            preset.carried,
            preset.usual_target,
        )
        for name, preset in PRESETS.items()
        if preset.is_basra
    }
    assert table == {
        "classic": (52, 4, None, 10, False, False, 20, "points", "2S", 30, False, 101),
        "count": (52, 4, None, 9, False, False, 9, "count", None, 0, False, 0),
        "tally": (52, 4, None, 10, False, False, 20, "tally", None, 0, False, 0),
        "halves": (52, 4, None, 10, False, False, 20, "halves", None, 0, False, 0),
        "egyptian": (52, 4, "egyptian", 10, False, False, 0, "points", "2C", 30, True, 101),
        "yemeni": (52, 4, "yemeni", 10, False, False, 20, "points", "2C", 30, True, 101),
        "jordanian": (52, 4, "egyptian", 10, True, False, 0, "points", "2C", 30, True, 101),
        "lebanese": (52, 6, None, 10, False, True, 10, "points", "2C", 3, False, 101),
        "palestinian": (44, 4, None, 10, True, False, 0, "points", "2C", 3, False, 101),
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"preset": "cypriot"}, "no preset “cypriot”"),
        ({"players": 5}, "one of 2, 3, 4"),
        ({"preset": "lebanese", "players": 3}, "one of 2, 4"),
        ({"teams": True}, "need four players"),
        ({"jokers": 1}, "0, 2 or 3 jokers"),
        ({"preset": "egyptian", "jokers": 2}, "only the house rules"),
        ({"preset": "daq-arba", "players": 4, "teams": True}, "no teams"),
        ({"preset": "daq-arba", "target": 101}, "no target"),
        ({"target": -1}, "the target is from 0"),
    ],
)
def test_options_that_do_not_fit_together_are_refused(options, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.of(**options)


def test_cards_go_out_one_at_a_time_from_a_leader_who_moves_on_each_round():
    rules = Rules.of(players=3)
    deck = deck_starting(rules, "AS AH AD 2S 2H 2D 3S 3H 3D 4S 4H 4D 5S 6S 7S 8S")
    spades, hearts, diamonds = (tuple(rank + suit for rank in "A234") for suit in "SHD")
    first = Basra.start(rules, deck).round
    assert (first.turn, first.hands, first.floor) == (0, (spades, hearts, diamonds), ("5S", "6S", "7S", "8S"))
    second = after(position("classic", "", "AS", "5H", "KD"), "AS", "5H", "KD").deal(deck).round
    assert (second.turn, second.hands) == (1, (diamonds, spades, hearts))


@pytest.mark.parametrize(
    ("rules", "turned", "floor", "buried"),
    [
        (Rules.of("egyptian"), "JS 7D 5S 6S JH 7S 8S", "5S 6S 7S 8S", "JS 7D JH"),
        (Rules.of("classic", jokers=2), "X2 7D 5S JS 6S 7S", "7D 5S 6S 7S", "X2 JS"),
    ],
)
def test_a_sweeping_card_turned_for_the_floor_is_buried(rules, turned, floor, buried):
    dealt = Basra.start(rules, deck_starting(rules, f"AS AH 2S 2H 3S 3H 4S 4H {turned}")).round
    assert (dealt.floor, dealt.buried) == (tuple(floor.split()), tuple(buried.split()))
    assert dealt.stock[-len(dealt.buried) :] == dealt.buried


def test_jokers_make_a_short_last_deal_and_an_empty_hand_is_passed_over():
    states, _ = random_match(Rules.of("count", players=4, jokers=3), seed=1)
    assert list(map(len, states[48].round.hands)) == [1, 1, 1, 0]
    assert [state.turn for state in states[48:]] == [0, 1, 2, None]


def test_a_card_that_can_capture_must_and_a_choice_must_be_named():
    game = position("classic", "2H 3S 3C KD", "5D KS", "AH")
    assert after(game, "KS").last.takes == ("KD",)
    assert after(game, "5D x 3C 2H").round.floor == ("3S", "KD")
    with pytest.raises(AmbiguousMoveError, match="5D x 2H 3S; 5D x 2H 3C"):
        after(game, "5D")
    with pytest.raises(IllegalMoveError, match="AH is not in that hand"):
        after(game, "AH")


def test_the_last_card_can_make_a_basra():
    assert after(position("count", "", "5S", "5H"), "5S", "5H").points == (0, 11)


def test_the_floor_left_over_goes_to_the_last_side_to_capture_and_is_no_basra():
    game = after(position("classic", "KH 10D AH 2S", "KS", "QH"), "KS", "QH")
    assert (game.cards, game.basras, game.points) == ((6, 0), (0, 0), (3 + 1 + 2 + 30, 0))


@pytest.mark.parametrize(
    ("preset", "floor", "move", "points"),
    [
        ("classic", "AH 2S 2C 10D KS", "JS", 1 + 2 + 3 + 1),
        ("egyptian", "2S KS", "2H", 0),
        ("egyptian", "2C KS", "2H", 2),
        ("count", "5H 4S KC", "9D", 3),
        ("count", "5H 4S", "9D", 3 + 9),
        ("tally", "5H 4S KC", "9D", 10),
        ("tally", "5H 4S", "9D", 10 + 10),
        ("tally", "5H 4S KC", "JD", 20),
        ("tally", "5H 4S KC", "X1 x KC", 30),
        ("halves", "5H 4S KC", "9D", 3 * 5),
        ("halves", "5H 4S KC", "JD", 4 * 10),
        ("halves", "5H 4S", "X1 x 5H 4S", 3 * 15 + 30),
    ],
)
def test_a_capture_scores_at_once(preset, floor, move, points):
    assert after(position(preset, floor, move.split()[0], "QH"), move).points == (points, 0)


@pytest.mark.parametrize(("preset", "points"), [("count", 4), ("tally", 20), ("halves", 3 * 10 + 5)])
def test_a_left_over_card_is_a_plain_card_in_the_pile(preset, points):
    assert after(position(preset, "KH 5D", "JS", "QH"), "JS", "QH").points == (points, 0)


def test_partners_share_a_pile():
    game = position("count", "KH QH 9C", "KS", "2H", "QS", "3H", teams=True)
    assert after(game, "KS", "2H", "QS").cards == (4, 0)


def even_round(game):
    """Each side takes four plain cards, and makes no basra."""
    return after(laid_out(game, "KH QH 9C 5D", "KS 9S", "QS JS"), "KS", "QS", "9S", "JS")


def next_round(game):
    return game.deal(game.rules.fresh_deck())


def test_a_tie_for_most_cards_is_carried_until_someone_wins_it():
    once = even_round(position("egyptian", "", "", ""))
    twice = even_round(next_round(once))
    assert (once.stake, twice.stake, twice.points) == (60, 90, (0, 2))
    won = after(laid_out(next_round(twice), "KH 5D", "KS", "QH"), "KS", "QH")
    assert (won.points, won.stake) == ((90, 2), 30)


def test_in_classic_a_tie_for_most_cards_is_lost():
    game = even_round(position("classic", "", "", ""))
    assert (game.points, game.stake) == ((0, 1), 30)


@pytest.mark.parametrize(
    ("preset", "target", "points", "cards", "expected"),
    [
        ("classic", 101, (100, 99), (0, 0), None),
        ("classic", 101, (100, 100), (9, 0), (2, 1)),
        ("classic", 101, (105, 104), (9, 0), (1, 2)),
        ("classic", 101, (105, 104), (0, 0), (1, 1)),
        ("egyptian", 101, (105, 104), (9, 0), None),
        ("egyptian", 101, (105, 105), (9, 0), (2, 1)),
        ("egyptian", 0, (1, 0), (9, 0), (1, 1)),
    ],
)
def test_how_a_match_ends_when_the_second_side_adds_a_point(preset, target, points, cards, expected):
    game = even_round(replace(position(preset, "", "", "", target=target), banked_points=points, banked_cards=cards))
    assert (places(game.rules, game.standings()) if game.finished else None) == expected


@pytest.mark.parametrize(
    ("points", "left", "expected"),
    [
        ((50, 70, 50, 10), [], (2, 1, 2, 4)),
        ((50, 70, 50, 10), [1], (1, 4, 1, 3)),
        ((50, 70, 40, 10), [0, 1], (3, 3, 1, 2)),
        ((90, 10), [0], (2, 1)),
    ],
)
def test_a_place_is_one_more_than_the_sides_ahead_and_leavers_share_last(points, left, expected):
    assert places(Rules.of(players=len(points)), [(each,) for each in points], left) == expected


def test_a_team_keeps_its_place_when_a_partner_leaves():
    assert places(Rules.of(players=4, teams=True), [(90,), (10,)], left=[0]) == (1, 2)
