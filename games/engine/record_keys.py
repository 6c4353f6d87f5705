"""Finds a record's misspelt, misnamed and misplaced keys, which would otherwise be ignored as unknown."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple

from .errors import N_, BasraError, RecordError
from .moves import parse_move
from .presets import DEFAULT_PRESET, PRESETS
from .record_values import WHOLE_NUMBER, YES_OR_NO, as_scalar
from .text import excerpt

# Comparing spellings is slow, and a megabyte can hold a hundred thousand keys.
_MOST_COMPARED = 100
# It may hold a note of any kind, and so stands for no other key.
_RESULT = "result"


class Meaning(NamedTuple):
    """How to recognise a key under another name."""

    # Other names for it, as a pattern, which count if the value is of this type.
    names: str
    kind: type | tuple[type, ...]
    # Whether the value gives it away, whatever its name.
    is_plain: Callable[[Any], bool] = lambda _: False
    # Whether the value could take the real key's place. Beside that key, any other is a note, such as a log in words.
    may_rival: Callable[[Any], bool] = lambda _: True

    def fits(self, key: str, value: object) -> bool:
        is_named = isinstance(value, self.kind) and re.search(self.names, key) is not None
        return bool(value or value == 0) and key != _RESULT and (is_named or self.is_plain(value))


def _is_another_preset(value: object) -> bool:
    name = as_scalar(value[:100]) if isinstance(value, str) else ""
    return name in PRESETS and name != DEFAULT_PRESET.name


def _starts_with_a_move(value: object) -> bool:
    if isinstance(value, list) and value and isinstance(value[0], str):
        with suppress(BasraError):
            return bool(parse_move(value[0]))
    return False


def _has_any(*keys: str) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and not value.keys().isdisjoint(keys)


def _is_leaver(value: object) -> bool:
    entry = value[0] if isinstance(value, list) and value else value
    return isinstance(entry, dict) and entry.keys() >= {"seat", "why"}


_SCALAR = (str, int, float)
_MOVES = r"^(move|play|turn|action|step)s?[ _-]?(list|log|made|played)?$|^(played|history|log)$|حركات"
_RULES = {
    "preset": Meaning(r"preset|variant|variation|rule[ _-]?set|قواعد", str, _is_another_preset),
    "teams": Meaning(r"team|partner|^pairs$|^doubles$", (bool, str)),
    "jokers": Meaning(r"joker|^wilds?$", _SCALAR),
    "target": Meaning(r"target|goal|^(play|up)?[ _-]?to$|to[ _-]?win|winning[ _-]?(score|points)|هدف", _SCALAR),
}
IN_RULES = _RULES | {
    "players": Meaning(r"player|seat", (int, str)),
    "target": Meaning(_RULES["target"].names + r"|point|score|limit", _SCALAR),
}
BESIDE_RULES = _RULES | {"teams": Meaning(_RULES["teams"].names, bool)}
IN_RECORD = {
    "rules": Meaning(r"rule", dict, _has_any("preset", "variant", "teams", "jokers", "target")),
    "players": Meaning(r"names$|^(seats|people|participants)$|لاعب", list),
    "shuffle": Meaning(r"^(secret|commitment|seeds)$", (str, list), _has_any("secret", "commitment")),
    "rounds": Meaning(r"round|^(hands|deals|games)$|جولات", list),
    "left": Meaning(r"leave|resign|forfeit|^quit|abandon", (list, dict), _is_leaver),
}
IN_ROUND = {"moves": Meaning(_MOVES, (list, dict, str), _starts_with_a_move, _starts_with_a_move)}
IN_FLIPPED_ROUND = {"flips": Meaning(_MOVES + r"|flip|^(count|ply|plies)$", (list, int, str))}


def _not_a_key(found: str, key: str) -> RecordError:
    template = N_("“%(found)s” is not a key here; you may have meant “%(key)s”")
    return RecordError(template, found=excerpt(found), key=key)


def _said(value: object) -> object:
    """A single value without its spelling, so that `true`, "Yes" and 1 are the same."""
    if not isinstance(value, _SCALAR):
        return value
    word = as_scalar(str(value)[:100])
    return int(digits[1]) if (digits := WHOLE_NUMBER.fullmatch(word)) else YES_OR_NO.get(word, word)


def _disagrees(other: object, real: object) -> bool:
    """Values of different sorts do not: a name beside a number is a note."""
    other, real = _said(other), _said(real)
    if isinstance(other, dict) and isinstance(real, dict):
        return any(_said(value) != _said(real.get(key)) for key, value in other.items())
    if isinstance(other, list) and isinstance(real, list):
        return list(map(type, other[:1])) == list(map(type, real[:1])) and [*map(_said, other)] != [*map(_said, real)]
    if isinstance(other, int) and isinstance(real, int):
        return bool(other) != bool(real) if bool in (type(other), type(real)) else other != real
    return isinstance(other, str) and isinstance(real, str) and other != real


def check_meaning(
    fields: dict[str, Any], known: Collection[str], meanings: Mapping[str, Meaning], home: dict[str, Any] | None = None
) -> None:
    """Refuse an unknown key that stands for a known one, if that one is absent or says something else.

    The known key belongs in `home`, if not among these fields.
    """
    for key, meaning in meanings.items():
        real = (fields if home is None else home).get(key)
        for found, value in fields.items():
            if found in known or not meaning.fits(found, value):
                continue
            if real in (None, []):
                raise _not_a_key(found, key)
            if meaning.may_rival(value) and _disagrees(value, real):
                template = N_("“%(found)s” disagrees with “%(key)s”; keep only “%(key)s”, with the value that you mean")
                raise RecordError(template, found=excerpt(found), key=key)


def check_spelling(fields: dict[str, Any], known: Collection[str]) -> None:
    """Refuse an unknown key that is nearly a known one, if that one is absent."""
    unknown = list(islice((key for key in fields if key not in known), _MOST_COMPARED))
    for key in known:
        # One wrong letter is a larger share of a short key.
        likeness = min(0.8, 0.99 - 1 / len(key))
        if fields.get(key) is None and (near := get_close_matches(key, unknown, 1, likeness)):
            raise _not_a_key(near[0], key)


def check_placing(outer: dict[str, Any], inner: dict[str, Any], keys: Collection[str], home: str) -> None:
    """Refuse one of these keys if it was written beside `home`, and is not the same inside it."""
    for key in keys:
        if outer.get(key) is not None and (inner.get(key) is None or _disagrees(outer[key], inner[key])):
            raise RecordError(N_("“%(key)s” belongs inside “%(home)s”"), key=key, home=home)
