"""Validates players' names, and decides when two spellings count as the same name."""

import re
import unicodedata

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 30
# Room for a name typed with more marks, tatweel or spaces than it was registered with.
LONGEST_TYPED = 150

TATWEEL = "\u0640"
# These characters are invisible, but Unicode classifies them as letters or symbols.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Letters with a hamza need no entry, because NFKD splits them into the base letter and a mark.
_SAME_LETTER = {"ا": "ٱٲٳ", "ي": "ىیےېۍ", "ه": "ةۃہھە", "ك": "کڪ", "o": "0", "l": "1"}
_LETTERS = {ord(form): letter for letter, forms in _SAME_LETTER.items() for form in forms}
# Letters that look like others. `fold` cannot merge them: it ignores case, so Ali and All would be one name.
_LOOK_ALIKES = {"I": "l", "rn": "m", "ا": "l", "ه": "o"}

_BOT_WORDS = ("bot", "robot", "بوت", "روبوت", "البوت", "الروبوت", "آلي", "حاسوب", "الحاسوب")
_BOT_LEVELS = ("easy", "medium", "hard", "expert", "سهل", "متوسط", "صعب", "خبير")
_DELETED = ("former player", "deleted player", "لاعب سابق", "لاعب محذوف")


def fold(name: str) -> str:
    """The key that every spelling of a name shares. The key of a prefix is a prefix of the key."""
    letters = unicodedata.normalize("NFKD", name[:LONGEST_TYPED])
    return "".join(map(_fold_character, letters)).casefold().translate(_LETTERS)


def _fold_character(character: str) -> str:
    if unicodedata.category(character)[0] in "CMZ" or character in TATWEEL + _BLANKS:
        return ""
    if character.isdecimal():
        return str(int(character))
    if character.isascii() or _script(character) == "ARABIC":
        return character
    for form in (character, character.lower(), character.upper()):
        for look_alike in confusables_data.get(form, ()):
            latin = "".join(part for part in look_alike["c"] if not unicodedata.combining(part))
            if latin.isascii() and latin:
                # The confusables table maps every vertical stroke to l, including capital I.
                return "i" if latin == "l" and form.isupper() else latin
    return character


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def undisguised(name: str) -> str:
    """Replace look-alike letters in a Latin name. For example AIi, with a capital I, becomes Ali."""
    if re.search("[A-Za-z]", name):
        for shape, letter in _LOOK_ALIKES.items():
            name = name.replace(shape, letter)
    return name


def validate_name(name: str) -> None:
    if not all(map(_allowed, name)) or re.search(r"^ | $|  ", name) or _has_too_many_marks(name):
        raise ValidationError(
            _("Use only Arabic or Latin letters, digits, _ and -, with single spaces between words."),
            code="characters",
        )
    if len(fold(name)) < SHORTEST or not any(letter.isalpha() for letter in name.replace(TATWEEL, "")):
        raise ValidationError(_("A name needs at least two characters, one of them a letter."), code="short")
    if _is_reserved(name):
        raise ValidationError(
            _("This name could pass for a bot or a deleted account. Choose another."), code="reserved"
        )


def _allowed(character: str) -> bool:
    if character in " _-" + TATWEEL:
        return True
    category, script = unicodedata.category(character), _script(character)
    if category == "Nd":
        return script in ("DIGIT", "ARABIC-INDIC", "EXTENDED")
    return category in ("Lu", "Ll", "Lo", "Mn") and script in ("ARABIC", "LATIN")


def _has_too_many_marks(name: str) -> bool:
    """Two marks in a row are allowed, for shadda with a vowel. More would overlap the line above."""
    return "MnMnMn" in "".join(map(unicodedata.category, name))


def _is_reserved(name: str) -> bool:
    words = [fold(word) for word in re.split(r"[ _-]+", re.sub(r"[\d _-]+$", "", name))]
    bots = [order for bot in _BOT_WORDS for level in _BOT_LEVELS for order in (bot + level, level + bot)]
    if "".join(words) in map(fold, (*bots, *_DELETED)):
        return True
    return any(fold(bot) in words for bot in _BOT_WORDS)
