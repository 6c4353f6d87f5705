"""What replaying a record says: a result, or one message with the round, the move and the cause."""

import json

import pytest

from games.engine.errors import BasraError
from games.engine.game import start
from games.engine.loose_json import LARGEST_RECORD
from games.engine.rules import Rules
from tests.engine.positions import after, deck_starting, random_match, recorded, result_of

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
    "this version reads basra-record/1": typed(format="basra-record/3"),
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


def test_a_seed_for_a_bot_is_refused_though_the_decks_follow_from_it():
    record = json.loads(random_match(Rules.of(target=0), seed=1)[1].as_json())
    assert result_of(record)["shuffle"] == "verified"
    record["players"][1] = "easy (bot)"
    assert refusal(record) == "the shuffle has a seed for seat 1, but a bot must have none"


@pytest.mark.parametrize(
    ("names", "turn"),
    [
        (["mona", "sami"], "sami (seat 1)"),
        (["mona", ""], "seat 1 (counting from 0)"),
        (None, "seat 1 (counting from 0)"),
    ],
)
def test_a_skipped_move_says_whose_turn_it_is_and_their_hand(names, turn):
    told = f"it is the turn of {turn}, who holds 8C 9C 10C QC"
    record = typed("KS", "7H", players=names)
    assert refusal(record) == f"round 1, move 2: 7H is not in that hand; {told}"
    record["rounds"] = typed("KS")["rounds"] * 2
    assert refusal(record).endswith(f"may be unfinished; {told}")


def test_the_engine_itself_names_no_hand_since_its_refusals_reach_live_tables():
    with pytest.raises(BasraError, match=r"^9C is not in that hand$"):
        after(start(Rules.of(), tuple(DECK.split())), "9C")


@pytest.mark.parametrize("indent", [None, 8])
def test_a_syntax_error_quotes_the_text_around_it(indent):
    text = json.dumps(typed("KS", "9C", "JS", "8C"), indent=indent).replace('"9C",', '"9C"')
    message = refusal(text)
    assert '"KS", "9C" "JS", "8C"' in message and message.isprintable() and len(message) < 130


def misspelt(value, key, slip):
    """Every copy of the value that has one of its keys written as the slip."""
    if isinstance(value, list):
        yield from ([each, *value[1:]] for each in misspelt(value[0], key, slip))
    elif isinstance(value, dict):
        if key in value:
            yield {slip if name == key else name: inner for name, inner in value.items()}
        for name, inner in value.items():
            yield from (value | {name: each} for each in misspelt(inner, key, slip))


KEYS = "format rules preset players teams jokers target shuffle commitment secret seeds rounds deck moves flips"


@pytest.mark.parametrize("key", [*KEYS.split(), "left", "seat", "ply", "why"])
def test_a_near_miss_of_any_absent_key_is_named(key):
    record, _ = recorded(preset="daq-arba" if key == "flips" else "egyptian", players=2)
    record |= {"players": ["mona", "sami"], "left": [{"seat": 1, "ply": 9, "why": "timeout"}]}
    for slip in (key[:-1], key + "s", key[1] + key[0] + key[2:], key[0] + "z" + key[2:]):
        copies = list(misspelt(record, key, slip))
        assert copies
        for copy in copies:
            assert refusal(copy).endswith(f"“{slip}” is not a key here; you may have meant “{key}”")


def test_a_key_at_the_wrong_level_is_named():
    assert refusal(typed(preset="egyptian")) == "“preset” belongs inside “rules”"
    assert refusal({"rounds": [{"deck": DECK}], "moves": ["KS"]}) == "“moves” belongs inside “rounds”"


def test_other_unknown_keys_and_near_misses_of_present_keys_are_ignored():
    notes = dict.fromkeys(
        ("note", "date", "results", "rated", "time", "title", "event", "place", "played_at", "text"), 1
    )
    record = typed("KS", rules=dict(notes), rule="as at home", round=1, **notes)
    record["rounds"][0] |= notes | {"move": 1, "flip": 1}
    assert result_of(record) == result_of(typed("KS"))
