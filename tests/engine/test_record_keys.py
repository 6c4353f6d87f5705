import json

import pytest

from games.engine.errors import RecordError
from games.engine.record_reader import read_record
from games.engine.rules import Rules

DECK = " ".join(Rules.of().fresh_deck())
ROUND = {"deck": DECK, "moves": ["3S", "2S"]}
LEAVERS = [{"seat": 1, "ply": 2, "why": "resigned"}]


def read(**fields):
    return read_record(json.dumps({"rounds": [ROUND]} | fields))


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"rounds": [{"deck": DECK, "plays": ["3S"]}]}, "plays.*moves"),
        ({"rounds": [{"deck": DECK, "moves": [], "turns": "3S, 2S"}]}, "turns.*moves"),
        ({"rounds": [{"deck": DECK, "coups": ["3S"]}]}, "coups.*moves"),
        ({"rounds": [{"deck": DECK}], "plays": ["3S"]}, "plays.*moves"),
        ({"rules": {"preset": "daq-arba", "jokers": 0}, "rounds": [{"deck": DECK, "turns": 9}]}, "turns.*flips"),
        ({"rules": {"variant": "egypt"}}, "variant.*preset"),
        ({"variant": "egyptian"}, "variant.*preset"),
        ({"rules": {"name": "Egyptian"}}, "name.*preset"),
        ({"rules": {"targetScore": 61}}, "targetscore.*target"),
        ({"rules": {"points": 0}}, "points.*target"),
        ({"rules": {"num_players": 4}}, "num_players.*players"),
        ({"rules": {"players": 4, "partners": True}}, "partners.*teams"),
        ({"rules": {"house": {"basra": 25}}}, "house.*changes"),
        ({"format": "basra-record/1", "rules": {"preset": "egyptian", "basra": 25}}, "changes"),
        ({"settings": {"target": 61}}, "settings.*rules"),
        ({"names": ["mona", "sami"]}, "names.*players"),
        ({"gone": LEAVERS}, "gone.*left"),
        ({"rounds": [ROUND | {"left": LEAVERS}]}, "left.*top"),
        ({"rounds": [ROUND | {"preset": "egyptian"}]}, "preset.*rules"),
        ({"variant": "egyptian", "rules": {"preset": "classic"}}, "variant.*disagrees.*preset"),
        ({"rules": {"preset": "egyptian", "variant": "classic"}}, "variant.*disagrees.*preset"),
        ({"rules": {"target": 101, "goal": "61"}}, "goal.*disagrees.*target"),
        ({"preset": "egyptian", "rules": {"preset": "classic"}}, "preset.*inside.*rules"),
        ({"settings": {"target": 61}, "rules": {"target": 101}}, "settings.*disagrees.*rules"),
        ({"rounds": [ROUND | {"plays": ["3S"]}]}, "plays.*disagrees.*moves"),
        ({"players": ["m" * 61, "sami"]}, "too long"),
    ],
)
def test_what_would_be_passed_over_is_refused_by_name(fields, named):
    with pytest.raises(RecordError, match=named):
        read(**fields)


def test_notes_and_the_keys_of_later_versions_are_ignored():
    later = {"played_at": "2027-01-01T00:00:00Z", "result": {"score": [3, 0], "teams": False}, "game": "basra"}
    marks = {"marks": {"1": "timeout"}, "move_marks": ["", "hint"], "authors": ["person", "clock"]}
    assert read(**later, score=[3, 0], rounds=[ROUND | marks]) == read()
    assert read(**later, rounds=[{"deck": DECK, "moves": []} | marks]).rounds[0].moves == ()


def test_another_word_that_agrees_with_the_real_key_is_ignored():
    rules = {"preset": "classic", "target": 101, "teams": False}
    more = {"goal": "101", "partners": "no", "team_name": "Cairo"}
    rounds = [ROUND | {"plays": ["3s", "2s"], "log": ["mona led"]}]
    assert read(variant="Classic ", rules=rules | more, rounds=rounds) == read(rules=rules)
