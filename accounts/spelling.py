"""Decides when two names are spellings of one name, and when they only look alike."""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data

# Room for a name typed with more marks, tatweel or spaces than it was registered with.
LONGEST_TYPED = 150

TATWEEL = "\u0640"
# These characters are invisible, but Unicode classifies them as letters or symbols.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Letters with a hamza need no entry, because NFKD splits them into the base letter and a mark.
_SAME_LETTER = {"ا": "ٱٲٳ", "ي": "ىیےېۍ", "ه": "ةۃہھە", "ك": "کڪ", "o": "0", "l": "1"}
_LETTERS = {ord(form): letter for letter, forms in _SAME_LETTER.items() for form in forms}
_ARABIC_LETTERS = {form: letter for form, letter in _LETTERS.items() if not letter.isascii()}

_SAME_SHAPE = str.maketrans({"m": "rn", "w": "vv"})
# An alef looks like l, and a heh like o, only where it is not joined to another letter.
_JOINS_NEXT = "[بت-خس-غف-هي]"
_LONE_ALEF = re.compile(f"(?<!{_JOINS_NEXT})ا")
_LONE_HEH = re.compile(f"(?<!{_JOINS_NEXT})ه(?![ا-ي])")


def fold(name: str) -> str:
    """The key that every spelling of a name shares. The key of a prefix is a prefix of the key."""
    return "".join(map(_fold_character, _decomposed(name))).casefold().translate(_LETTERS)


def search_key(text: str) -> str:
    """A text's words as a search compares them: without case, marks or the forms of a letter or a digit."""
    words = unicodedata.normalize("NFKD", text).casefold().split()
    return " ".join(filter(None, ("".join(map(_plain_character, word)).translate(_ARABIC_LETTERS) for word in words)))


def shape(name: str) -> str:
    """The key that names share when they look alike on a screen, such as Ibrahim and lbrahim.

    `fold` cannot do this, because it ignores case: Ali and All would be one name. This key keeps three letters apart:
    the dotted i, the capital L, and the plain stroke of I, l and 1. It is stored, so a change needs a migration.
    """
    letters = "".join(map(_shape_of_character, _decomposed(name)))
    return _LONE_HEH.sub("o", _LONE_ALEF.sub("l", letters)).translate(_SAME_SHAPE)


def rough_shape(name: str) -> str:
    """Like `shape`, but it ignores case and position too. That is too coarse to compare players' names."""
    return fold(name).translate(_SAME_SHAPE | str.maketrans("iاه", "llo"))


def _shape_of_character(character: str) -> str:
    if character == "\N{ARABIC-INDIC DIGIT FIVE}":
        return "o"
    letter = _fold_character(character).casefold().translate(_LETTERS)
    return {"i": "l", "l": "L"}.get(letter, letter) if character.isupper() else letter


def _decomposed(name: str) -> str:
    return unicodedata.normalize("NFKD", name[:LONGEST_TYPED])


def _plain_character(character: str) -> str:
    if unicodedata.category(character)[0] in "CMZ" or character in TATWEEL + _BLANKS:
        return ""
    return str(int(character)) if character.isdecimal() else character


def _fold_character(character: str) -> str:
    character = _plain_character(character)
    if character.isascii() or script_of(character) == "ARABIC":
        return character
    for form in (character, character.lower(), character.upper()):
        for look_alike in confusables_data.get(form, ()):
            latin = "".join(part for part in look_alike["c"] if not unicodedata.combining(part))
            if latin.isascii() and latin:
                # The confusables table maps every vertical stroke to l, including capital I.
                return "i" if latin == "l" and form.isupper() else latin
    return character


def script_of(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]
