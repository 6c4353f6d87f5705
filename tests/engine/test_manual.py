"""The examples in docs/, read from the pages and run. `test_commands.py` runs those of the commands."""

import re

import pytest

from games.engine.cards import RANK
from games.engine.errors import BasraError
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from games.engine.shuffle import Shuffle
from tests.engine.positions import calculate, result_of
from tests.server import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def rows(name, heading):
    """The cells of the table whose first row starts like this."""
    lines = page(name).partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    assert lines
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


@pytest.mark.parametrize(("floor", "rank", "told"), rows("rules.md", "Floor | Card"))
def test_each_capture_example_lists_the_engines_choices(floor, rank, told):
    ranks = floor.split()
    cards = " ".join(each + "SHD"[ranks[:index].count(each)] for index, each in enumerate(ranks))
    choices = {
        tuple(sorted(RANK[card] for card in choice.takes))
        for choice in calculate(PRESETS["classic"], cards, rank + "C")
    }
    ways = told.partition(";")[0].partition(", with")[0].split(", or ")
    taken = [ranks if "whole floor" in way else re.findall(r"\b(?:A|\d+)\b", way) for way in ways]
    assert {tuple(sorted(each)) for each in taken} == choices


def test_the_table_of_presets_is_the_engines():
    def row(preset):
        return [
            preset.name,
            preset.scoring.title(),
            "Doubled" if preset.doubled else str(preset.basra) + ", restricted" * preset.restricted,
            str(preset.jack_basra or ""),
            (preset.komi or "").title(),
            (preset.two or "").translate(str.maketrans("SC", "♠♣")),
            str(preset.most_cards or "") + ", carried" * preset.carried,
            str(preset.usual_target or "One round"),
        ]

    told = [cells[:-1] for cells in rows("rules.md", "Preset | Scoring")]
    assert told == [row(preset) for preset in PRESETS.values() if preset.is_basra]


@pytest.mark.parametrize(("number", "top"), rows("fair-dealing.md", "Round"))
def test_the_shuffles_test_vector(number, top):
    deck = Shuffle(bytes(32), ("0123456789abcdef" * 2, "")).deck(Rules.of(), int(number))
    assert " ".join(deck[:6]) == top


# What to change in the sample record to get each message.
SLIPS = {
    "Misspelt key": ('"moves"', '"move"'),
    "Missing comma": ('"9C",', '"9C"'),
    "Skipped move": ('"9C", ', ""),
    "Wrong sum": ("5D x AS 2H 3C 4D", "7H x 2H 3C"),
    "A group left": ("5D x AS 2H 3C 4D", "5D x 2H 3C"),
    "Ambiguous": ("5D x AS 2H 3C 4D", "7H"),
    "Wrong deck": ("5D 9C", "5D 5D"),
}


@pytest.mark.parametrize("fault", SLIPS)
def test_each_error_message_is_what_the_sample_record_gives(fault):
    sample = re.search(r"```json\n(.*?)```", page("records.md"), re.DOTALL)[1]
    with pytest.raises(BasraError) as caught:
        result_of(sample.replace(*SLIPS[fault]))
    assert str(caught.value).startswith(dict(rows("records.md", "Fault"))[fault].removesuffix("…"))
