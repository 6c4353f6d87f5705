"""Names and numbers as people type them."""

import unicodedata

from django.core.exceptions import ValidationError

from accounts.hooks import name_wanted
from games.engine.errors import N_, MalformedError
from games.engine.text import excerpt, tidy

LONGEST_NAME = 60
MOST_POINTS = 9999


def read_name(typed: str) -> str:
    """The name of a group, an event or someone with no account. Marks that would reorder a page are dropped."""
    visible = "".join(letter for letter in typed if letter.isprintable() or letter.isspace())
    name = " ".join(visible.split())
    # Normalising is slow for a long run of marks, and could not bring such a name under the limit.
    if len(name) <= 10 * LONGEST_NAME:
        name = unicodedata.normalize("NFC", name)
    if not any(letter.isalnum() for letter in name):
        raise MalformedError(N_("a name needs a letter or a digit"))
    if len(name) > LONGEST_NAME:
        template = N_("“%(name)s” is too long; a name has at most %(most)s characters")
        raise MalformedError(template, name=excerpt(name), most=LONGEST_NAME)
    try:
        name_wanted.send(name)
    except ValidationError:
        raise MalformedError(N_("the name “%(name)s” is not allowed here"), name=name) from None
    return name


def read_id(sent: str) -> int:
    """A number that a page put in its own form, such as a row's id."""
    if not (sent.isdecimal() and len(sent) <= 18):
        raise MalformedError(N_("that message was not understood"))
    return int(sent)


def read_points(typed: str) -> int:
    digits = tidy(typed).strip()
    if not (digits.isascii() and digits.isdecimal() and len(digits) <= len(str(MOST_POINTS))):
        raise MalformedError(N_("points are a whole number from 0 to %(most)s"), most=MOST_POINTS)
    return int(digits)
