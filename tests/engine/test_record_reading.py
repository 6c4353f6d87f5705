"""A record as people save or type it reads the same as a clean one."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD
from games.engine.record_reader import read_record
from games.engine.rules import Rules
from tests.engine.positions import recorded, result_of

RECORD, _ = recorded(preset="classic", players=2, jokers=2)
RECORD["players"] = ["mona", "سامي"]
CLEAN = json.dumps(RECORD, indent=2, ensure_ascii=False)
ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


def with_cards(retype):
    rounds = [{"deck": retype(each["deck"]), "moves": list(map(retype, each["moves"]))} for each in RECORD["rounds"]]
    return json.dumps(RECORD | {"rounds": rounds}, ensure_ascii=False)


FORMS = {
    "utf-8": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "byte-order mark, pasted": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "utf-16 from notepad": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "other key order": json.dumps(RECORD, sort_keys=True),
    "unknown keys": json.dumps(RECORD | {"café": {"table": 3}}),
    "upper case": CLEAN.upper().replace("MONA", "mona").replace("FALSE", "false"),
    "lower case": CLEAN.lower(),
    "t for ten": with_cards(lambda text: text.replace("10", "T")),
    "suit symbols": with_cards(lambda text: text.translate(str.maketrans("SHDC", "♠♥♦♣"))),
    "arabic-indic digits": CLEAN.translate(ARABIC_DIGITS),
    "direction marks in cards": with_cards(lambda text: "\u202b" + text.replace(" ", "\u200e \u200f") + "\u202c"),
    "direction marks between lines": CLEAN.replace("\n", "\n\u200f"),
    "extra spaces": with_cards(lambda text: f"  {text.replace(' ', '   ')} "),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "commas": with_cards(lambda text: text.replace(" ", ", ")),
    "arabic commas": CLEAN.replace(",", "،"),
    "numbers in quotes": re.sub(r": (\d+|false)", r': "\1"', CLEAN),
    "curly quotes": re.sub(r'"([^"]*)"', r"“\1”", CLEAN),
    "trailing commas": re.sub(r"\n( *[\]}])", r",\n\1", CLEAN),
    "a chat's code fence": f"```json\n{CLEAN}\n```\n",
    "a deck as a list": json.dumps(RECORD | {"rounds": [r | {"deck": r["deck"].split()} for r in RECORD["rounds"]]}),
    "exactly 1 MB": CLEAN.encode().ljust(LARGEST_RECORD),
}


@pytest.mark.parametrize("form", FORMS)
def test_it_reads_the_same_as_a_clean_record(form):
    assert FORMS[form] != CLEAN
    assert read_record(FORMS[form]) == read_record(CLEAN)


def test_a_game_with_real_cards_needs_only_its_decks_and_moves():
    record, expected = recorded(preset="classic", players=2, jokers=0, target=101)
    assert result_of({"rounds": record["rounds"]}) == expected | {"shuffle": "absent"}


def test_a_missing_rule_takes_the_default_of_its_preset():
    record, _ = recorded(preset="daq-arba", players=2, jokers=3)
    record["rules"] = {"preset": "Daq Arba'"}
    assert read_record(json.dumps(record)).rules == Rules.of("daq-arba", 2, False, 3, 0)


def test_names_lose_control_characters_and_keep_their_digits():
    record = read_record(json.dumps(RECORD | {"players": ["\x1b[2Jmona\n", "سامي\u00a0٧\u202e"]}))
    assert record.players == ("[2Jmona", "سامي ٧")


def answer(source):
    try:
        assert "finished" in result_of(source)
    except BasraError as error:
        assert str(error).isprintable()


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["AS", "flip", "4"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


def paths(value, path=()):
    yield path
    children = value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    for key, child in children:
        yield from paths(child, (*path, key))


def replaced(value, path, new):
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = replaced(value[path[0]], path[1:], new)
    return copy


SAMPLES = [RECORD | {"left": [{"seat": 1, "ply": 50, "why": "timeout"}]}, recorded(preset="daq-arba")[0]]


@settings(max_examples=400)
@given(st.sampled_from([(sample, path) for sample in SAMPLES for path in paths(sample)]), json_values)
def test_any_value_in_any_field_gives_a_result_or_our_own_error(place, value):
    answer(json.dumps(replaced(*place, value)))


@settings(max_examples=200)
@given(st.binary() | st.text())
def test_any_file_gives_a_result_or_our_own_error(source):
    answer(source)


@settings(max_examples=200)
@given(st.integers(0, len(CLEAN)), st.integers(0, 20), st.binary(max_size=4))
def test_any_damage_gives_a_result_or_our_own_error(start, length, patch):
    answer(CLEAN.encode()[:start] + patch + CLEAN.encode()[start + length :])
