"""Tidying what people type or paste."""

LONGEST_QUOTE = 40

# Soft hyphen, direction marks and isolates, zero-width characters, emoji selectors and the byte-order mark.
_INVISIBLE = (
    0xAD,
    0x61C,
    *range(0x200B, 0x2010),
    *range(0x202A, 0x202F),
    *range(0x2060, 0x2070),
    0xFE0E,
    0xFE0F,
    0xFEFF,
)
_SPACES = (0x85, 0xA0, 0x1680, *range(0x2000, 0x200B), 0x2028, 0x2029, 0x202F, 0x205F, 0x3000)
_ARABIC_AND_PERSIAN_ZEROS = (0x660, 0x6F0)
_FULL_WIDTH_OFFSET = 0xFEE0

# A table, because Unicode normalisation takes minutes over a megabyte of combining marks.
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys(_INVISIBLE),
    **dict.fromkeys(_SPACES, " "),
    **{zero + digit: str(digit) for zero in _ARABIC_AND_PERSIAN_ZEROS for digit in range(10)},
    **{code + _FULL_WIDTH_OFFSET: chr(code) for code in range(ord("!"), ord("~") + 1)},
    ord("،"): ",",
}


def tidy(text: str) -> str:
    """Drop direction marks and other invisibles, and turn digits, commas and spaces into their ASCII forms."""
    return text if text.isascii() else text.translate(_PLAIN)


def excerpt(value: object, longest: int = LONGEST_QUOTE) -> str:
    """A piece of input that is safe to repeat in a one-line message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else "?" for c in text[:longest])
    return shown + "…" if len(text) > longest else shown
