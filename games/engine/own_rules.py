"""A table's own rules: the parts of a preset that may be changed, under the names that records and forms use."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from .errors import N_, RulesError
from .presets import PRESETS, Komi, Preset, Scoring
from .record_values import as_scalar
from .text import excerpt

Value = int | str | bool

DOUBLED = "doubled"
# For each key, its values and how an error names them.
_ALLOWED: dict[str, tuple[list[Value], str]] = {
    "hand": ([4, 6], "4, 6"),
    "komi": (["none", "egyptian", "yemeni"], "none, egyptian, yemeni"),
    "basra": ([*range(1, 51), DOUBLED], f"1–50, {DOUBLED}"),
    "jack_basra": ([*range(101)], "0–100"),
    "two": (["2S", "2C"], "2S, 2C"),
    "most_cards": ([*range(101)], "0–100"),
    "carried": ([True, False], "true, false"),
}
KEYS = tuple(_ALLOWED)
_OTHER_SPELLINGS = {
    "two": {"2♠": "2s", "2♣": "2c"},
    "carried": {"yes": "true", "1": "true", "no": "false", "0": "false"},
}


def may_change(preset: Preset) -> bool:
    return preset.is_basra and preset.scoring is Scoring.POINTS


def parts_of(preset: Preset) -> dict[str, Value]:
    return {
        "hand": preset.hand_size,
        "komi": str(preset.komi or "none"),
        "basra": DOUBLED if preset.doubled else preset.basra,
        "jack_basra": preset.jack_basra,
        "two": preset.two or "",
        "most_cards": preset.most_cards,
        "carried": preset.carried,
    }


def changes_of(preset: Preset) -> dict[str, Value]:
    """The parts that differ from the stock preset."""
    stock = parts_of(PRESETS[preset.name])
    return {key: value for key, value in parts_of(preset).items() if value != stock[key]}


def read_value(key: str, written: object) -> Value:
    """Takes any case, spaces around it, Arabic-Indic digits, and a number in quotes or ending in .0."""
    if key not in _ALLOWED:
        raise RulesError(
            N_("“%(key)s” is not a rule that can be changed; those are %(keys)s"),
            key=excerpt(key),
            keys=", ".join(KEYS),
        )
    values, described = _ALLOWED[key]
    word = as_scalar(written).removesuffix(".0")
    word = _OTHER_SPELLINGS.get(key, {}).get(word, word)
    for value in values:
        if str(value).lower() == word:
            return value
    raise RulesError(N_("the rule “%(key)s” must be one of: %(values)s"), key=key, values=described)


def with_changes(preset: Preset, written: Mapping[str, object]) -> Preset:
    """A part that is null or blank stays as it is."""
    changes = {key: read_value(key, value) for key, value in written.items() if value is not None and value != ""}
    if not changes:
        return preset
    if not may_change(preset):
        raise RulesError(
            N_("only presets that score by points can be changed, and %(name)s does not"), name=preset.name
        )
    parts: dict[str, Any] = parts_of(preset) | changes
    return replace(
        preset,
        hand_size=parts["hand"],
        komi=None if parts["komi"] == "none" else Komi(parts["komi"]),
        doubled=parts["basra"] == DOUBLED,
        basra=PRESETS[preset.name].basra if parts["basra"] == DOUBLED else parts["basra"],
        jack_basra=parts["jack_basra"],
        two=parts["two"],
        most_cards=parts["most_cards"],
        carried=parts["carried"],
    )


def changes_in(fields: Mapping[str, object]) -> dict[str, object]:
    """The own rules among a form's or an address's fields."""
    return {key: fields.get(key) for key in KEYS}
