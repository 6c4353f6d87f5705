"""Tidying what people type or paste."""

import unicodedata

LONGEST_QUOTE = 40


def tidy(text: str) -> str:
    """Drop direction marks and other invisibles, and turn every digit and space into its ASCII form."""
    if text.isascii():
        return text
    return "".join(map(_plain, unicodedata.normalize("NFKC", text)))


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character.isspace():
        return " "
    is_emoji_selector = "\ufe00" <= character <= "\ufe0f"
    return "" if is_emoji_selector or unicodedata.category(character) == "Cf" else character


def excerpt(value: object) -> str:
    """A piece of input that is safe to repeat in a one-line message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else "?" for c in text[:LONGEST_QUOTE])
    return shown + "…" if len(text) > LONGEST_QUOTE else shown
