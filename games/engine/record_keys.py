"""Finds a record's misspelt and misplaced keys, which would otherwise be ignored as unknown."""

from collections.abc import Collection
from difflib import get_close_matches
from itertools import islice
from typing import Any

from .errors import N_, RecordError
from .text import excerpt

# Comparing spellings is slow, and a megabyte can hold a hundred thousand keys.
_MOST_COMPARED = 100


def check_spelling(fields: dict[str, Any], known: Collection[str]) -> None:
    """Refuse an unknown key that is nearly a known one, if that one is absent."""
    unknown = list(islice((key for key in fields if key not in known), _MOST_COMPARED))
    for key in known:
        # One wrong letter is a larger share of a short key.
        likeness = min(0.8, 0.99 - 1 / len(key))
        if fields.get(key) is None and (near := get_close_matches(key, unknown, 1, likeness)):
            raise RecordError(
                N_("“%(found)s” is not a key here; you may have meant “%(key)s”"), found=excerpt(near[0]), key=key
            )


def check_placing(outer: dict[str, Any], inner: dict[str, Any], keys: Collection[str], home: str) -> None:
    """Refuse one of these keys if it was written beside `home`, and not inside it."""
    for key in keys:
        if outer.get(key) is not None and inner.get(key) is None:
            raise RecordError(N_("“%(key)s” belongs inside “%(home)s”"), key=key, home=home)
