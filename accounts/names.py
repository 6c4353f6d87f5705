"""Validates players' names."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from . import reserved_names
from .spelling import LONGEST_TYPED, TATWEEL, fold, script_of, search_key, shape

# docs/accounts.md gives `fold` and `shape` under this module.
__all__ = ["fold", "search_key", "shape", "validate_name", "validate_operator_name"]

SHORTEST, LONGEST = 2, 30


def validate_name(name: str) -> None:
    validate_operator_name(name)
    if reserved_names.passes_for_site(name):
        raise ValidationError(_("This name could pass for the site or its staff. Choose another."), code="reserved")


def validate_operator_name(name: str) -> None:
    """Every rule but one: an operator may be called Admin."""
    # Names are stored normalised, which turns one ligature into as many as 18 characters.
    if len(name) > LONGEST_TYPED or len(unicodedata.normalize("NFKC", name)) > LONGEST:
        raise too_long(LONGEST)
    if not all(map(_allowed, name)) or re.search(r"^ | $|  ", name) or _has_too_many_marks(name):
        raise ValidationError(
            _("Use only Arabic or Latin letters, digits, _ and -, with single spaces between words."),
            code="characters",
        )
    if len(fold(name)) < SHORTEST or not any(letter.isalpha() for letter in name.replace(TATWEEL, "")):
        raise ValidationError(_("A name needs at least two characters, one of them a letter."), code="short")
    if reserved_names.passes_for_bot_or_deleted(name):
        raise ValidationError(
            _("This name could pass for a bot, a guest or a deleted account. Choose another."), code="reserved"
        )


def refuse_regulars_name(name: str) -> None:
    """Only for a new name, since an account may have had one of theirs before they did."""
    if reserved_names.passes_for_regular(name):
        raise ValidationError(_("One of the site's bots has this name. Add to it, or choose another."), code="reserved")


def too_long(most: int) -> ValidationError:
    message = ngettext("Use at most %(count)s character.", "Use at most %(count)s characters.", most)
    return ValidationError(message, code="max_length", params={"count": most})


def _allowed(character: str) -> bool:
    if character in " _-" + TATWEEL:
        return True
    category, script = unicodedata.category(character), script_of(character)
    if category == "Nd":
        return script in ("DIGIT", "ARABIC-INDIC", "EXTENDED")
    return category in ("Lu", "Ll", "Lo", "Mn") and script in ("ARABIC", "LATIN")


def _has_too_many_marks(name: str) -> bool:
    """Two marks in a row are allowed, for shadda with a vowel. More would overlap the line above."""
    return "MnMnMn" in "".join(map(unicodedata.category, name))
