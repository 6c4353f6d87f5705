"""What replaying a record says: a result, or one message with the round, the move and the cause."""

import json

import pytest

from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD
from games.engine.rules import Rules
from tests.engine.positions import deck_starting, recorded, result_of

# Seat 0 holds 5D 7H KS JS, seat 1 holds 9C 8C QC 10C, and the floor is AS 2H 3C 4D.
DECK = " ".join(deck_starting(Rules.of(), "5D 9C 7H 8C KS QC JS 10C AS 2H 3C 4D"))


def typed(*moves, deck=DECK, **fields):
    return {"rounds": [{"deck": deck, "moves": list(moves)}], **fields}


def refusal(source):
    with pytest.raises(BasraError) as caught:
        result_of(source)
    return str(caught.value)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["KS", "5D"], "round 1, move 2: 5D is not in that hand"),
        (["7H x 2H 3C"], "round 1, move 1: the capture 2H 3C does not add up to 7H; it can be played as 7H x AS 2H"),
        (["5D x 2H 3C"], "round 1, move 1: taking 2H 3C leaves a group that 5D must take too: 5D x AS 2H 3C 4D"),
        (["7H"], "round 1, move 1: 7H can capture in several ways; choose one: 7H x AS 2H 4D; 7H x 3C 4D"),
        (["7H x 7S"], "round 1, move 1: 7S is not on the floor"),
        (["JS x AS"], "round 1, move 1: JS cannot take exactly AS; it can be played as JS x AS 2H 3C 4D"),
        (["KS", "9Z"], "round 1, move 2: “9Z” is not a card"),
        (["KS", 9], "round 1, move 2: “moves” must be text"),
        (["flip"], "round 1, move 1: flip is a move of Daq Arba' only"),
    ],
)
def test_a_wrong_move(moves, message):
    assert refusal(typed(*moves)).startswith(message)


@pytest.mark.parametrize(
    ("deck", "message"),
    [
        (DECK.replace("9C", "5D"), "round 1: the deck has 5D twice"),
        (DECK.replace("9C", ""), "round 1: the deck is missing 9C"),
        (DECK + " X1", "round 1: the deck has X1, which these rules do not use"),
        (DECK * 20, "round 1: the deck has far too many cards"),
        (None, "round 1: “deck” is missing"),
    ],
    ids=["twice", "missing", "stranger", "huge", "absent"],
)
def test_a_wrong_deck(deck, message):
    assert refusal(typed(deck=deck)) == message


WRONG_FILES = {
    "the record is empty": b" \r\n",
    "not valid JSON at line 2, column 11": '{\n"rounds": ?}',
    "not UTF-8 or UTF-16": '{"players": ["سامي"]}'.encode("cp1256"),
    "larger than 1 MB": json.dumps(typed()).ljust(LARGEST_RECORD + 1),
    "1 MB": "س" * (LARGEST_RECORD // 2 + 1),
    "nested too deep": "[" * 500_000,
    "a number too long": "9" * 500_000,
    "not valid JSON at line 1": "a" + "\u0301\u0316" * 200_000,
    "one JSON object": "[]",
    "“rounds” is missing": "{}",
    "“rounds” is given twice": '{"rounds": [], "Rounds": [{}]}',
    "from 1 to 100 rounds": {"rounds": [{}] * 101},
    "this version reads basra-record/1": typed(format="basra-record/2"),
    "there is no preset “chess”": typed(rules={"preset": "chess"}),
    "“players” must be a whole number": typed(rules={"players": 2.5}),
    "“teams” must be true or false": typed(rules={"teams": "both"}),
    "one entry for each of the 2 seats": typed(players=["mona"]),
    "must name seats of this table": typed(left=[{"seat": 2, "ply": 0, "why": "resigned"}]),
    "resigned or timeout": typed(left=[{"seat": 1, "ply": 0, "why": "bored"}]),
    "the record stops at move 0": typed(left=[{"seat": 1, "ply": 5, "why": "timeout"}]),
    "cannot name both": typed(left=[{"seat": seat, "ply": 0, "why": "timeout"} for seat in (0, 1)]),
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_file(cause):
    assert cause in refusal(WRONG_FILES[cause])


def test_moves_after_the_end():
    record, _ = recorded(preset="classic", target=101)
    record["rounds"].append({"deck": DECK, "moves": ["KS"]})
    assert refusal(record) == "round 5, move 1: the match has already ended"
    record["rounds"][3]["moves"] += ["KS"] * 1000
    assert refusal(record) == "round 4, move 49: the match has already ended"
    record["rounds"][0]["moves"].append("KS")
    assert refusal(record) == "round 1, move 49: the round has already ended"


def test_flips_after_the_end():
    record, expected = recorded(preset="daq-arba")
    record["rounds"][0]["flips"] = 10**15
    assert refusal(record) == f"round 1, move {expected['flips'] + 1}: the match has already ended"


def test_only_the_last_round_may_be_unfinished():
    record, _ = recorded(preset="classic", target=101)
    record["rounds"][1]["moves"].pop()
    assert refusal(record).startswith("round 2, move 48: this move is missing")


def test_a_shuffle_that_does_not_match():
    record, _ = recorded(preset="classic", target=101)
    record["rounds"][1]["deck"] = DECK
    assert refusal(record) == "round 2: the deck does not match the shuffle's secret and seeds"
    record["shuffle"]["seeds"].reverse()
    assert refusal(record) == "round 1: the deck does not match the shuffle's secret and seeds"
    record["shuffle"]["secret"] = "0" * 64
    assert refusal(record) == "the shuffle's secret does not match its commitment"
    record["shuffle"]["seeds"][0] = "abc"
    assert "32 hex digits" in refusal(record)
    record["shuffle"]["secret"] = "abc"
    assert "64 hex digits" in refusal(record)


def test_an_unfinished_round_counts_captures_but_not_most_cards_or_the_floor():
    assert result_of(typed("5D", "10C")) == {
        "finished": False,
        "points": [11, 0],
        "cards": [5, 0],
        "basras": [1, 0],
        "places": None,
        "shuffle": "absent",
    }


def test_leaving_a_duel_ends_it_and_loses_it():
    left = [{"seat": 0, "ply": 1, "why": "resigned"}]
    result = result_of(typed("5D", left=left))
    assert (result["finished"], result["points"], result["places"]) == (True, [11, 0], [2, 1])
    assert refusal(typed("5D", "10C", left=left)).startswith("round 1, move 2: the match has already ended, because")


def test_at_a_larger_table_play_goes_on_and_the_leaver_comes_last():
    record, expected = recorded(preset="classic", players=3)
    winner = expected["places"].index(1)
    record["left"] = [{"seat": winner, "ply": 4, "why": "timeout"}]
    assert result_of(record)["places"] == [3 if place == 1 else place - 1 for place in expected["places"]]
    record["rounds"][0]["moves"].pop()
    assert result_of(record)["places"] is None
