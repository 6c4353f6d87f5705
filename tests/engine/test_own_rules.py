import json
from pathlib import Path
from random import Random

import pytest

from games.bots.arena import play_match
from games.bots.levels import LEVELS, choose
from games.engine import own_rules
from games.engine.errors import BasraError
from games.engine.presets import PRESETS
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.engine.rules import Rules

CASES = [json.loads(line) for line in (Path(__file__).parent.parent / "data/own-rules.jsonl").read_text().splitlines()]


def with_rules(format="basra-record/2", **rules):
    return json.dumps(CASES[0]["record"] | {"format": format, "rules": CASES[0]["record"]["rules"] | rules})


@pytest.mark.parametrize("case", CASES)
def test_a_match_under_own_rules_gives_its_result_and_is_written_back(case):
    record = read_record(json.dumps(case["record"]))
    assert replay(record).result() == case["expected"]
    assert record.as_dict()["format"] == "basra-record/2" and read_record(record.as_json()) == record


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("hand", 5), ("hand", True), ("komi", "syrian"), ("basra", 0), ("basra", 51), ("basra", 2.5)],
        *[("jack_basra", -1), ("jack_basra", 101), ("two", "2H"), ("most_cards", [3]), ("carried", "maybe")],
        ("deck", 40),
    ],
)
def test_a_value_out_of_range_is_refused_by_name(key, value):
    with pytest.raises(BasraError, match=f"“{key}”"):
        read_record(with_rules(changes={key: value}))


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (with_rules(format="basra-record/1"), "needs the format basra-record/2"),
        (with_rules(format="basra-record/3"), "this version reads"),
        (with_rules(preset="tally"), "tally does not"),
        (with_rules(changes=None, chnages={"hand": 6}), "you may have meant “changes”"),
        (with_rules(changes=None, hand=6), "“hand” belongs inside “changes”"),
        (with_rules(changes=[6]), "must be an object"),
    ],
)
def test_changes_are_never_passed_over(record, words):
    with pytest.raises(BasraError, match=words):
        read_record(record)


def test_values_as_people_type_them():
    typed = {"hand": " ٦", "komi": "Egyptian", "basra": "DOUBLED ", "two": "2♣", "most_cards": 0.0, "carried": "yes"}
    assert read_record(with_rules(format=None, changes=typed)) == read_record(with_rules())


def test_a_change_to_the_presets_own_value_is_no_change():
    for preset in filter(own_rules.may_change, PRESETS.values()):
        assert own_rules.with_changes(preset, own_rules.parts_of(preset)) == preset
    assert own_rules.changes_of(Rules.of("jordanian", changes={"basra": 10}).preset) == {"basra": 10}


@pytest.mark.parametrize("seed", range(12))
def test_every_bot_plays_legally_under_any_rules(seed):
    chance = Random(seed)
    preset = chance.choice(list(filter(own_rules.may_change, PRESETS.values())))
    changes = {key: chance.choice(values) for key, (values, _) in own_rules._ALLOWED.items()}
    players = chance.choice(preset.seatings)
    rules = Rules.of(preset.name, players, False, chance.choice(preset.joker_counts), 0, changes)
    bots = [lambda view, seed: choose(LEVELS[view.ply // players % 4], view, seed, 0.05)] * players
    *_, game = play_match(rules, bots, seed)
    assert game.finished and sum(game.cards) == len(rules.fresh_deck())
