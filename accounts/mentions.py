"""Finds a player's name in running text, in any spelling, and in links and escapes too."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from urllib.parse import unquote

from .spelling import fold

# No longer than any name, so the text still fits its column.
GAP = "…"

_NEXT_BYTE = "%[89ab][0-9a-f]"
# One character: as a link writes it, as JSON does, or plain.
_CHARACTER = re.compile(
    rf"%[0-7][0-9a-f]|%[cd][0-9a-f]{_NEXT_BYTE}|%e[0-9a-f]{_NEXT_BYTE * 2}|%f[0-4]{_NEXT_BYTE * 3}"
    r"|(?-i:\\u)[0-9a-f]{4}|.",
    re.IGNORECASE | re.DOTALL,
)
# Arabic joins "and", "to", "by" and the like to the next word.
_PREFIX = re.compile(r"[وف]?[بلك]?")
# "On" has the key of the name Ali.
_ON = "على"

Span = tuple[int, int]
_key_of = lru_cache(maxsize=4096)(fold)


def _decoded(written: str) -> str:
    # Bytes that are not UTF-8 may decode to several replacement characters.
    return chr(int(written[2:], 16)) if written.startswith("\\u") else unquote(written)[0]


def _is_in_word(character: str) -> bool:
    return character == "_" or unicodedata.category(character)[0] in "LMN"


def may_mention(text: str, names: Collection[str]) -> bool:
    """A quick test, which is never wrong when it says no."""
    if "%" in text or "\\u" in text:
        return True
    folded = "".join(map(_key_of, text))
    return any(_key_of(name) in folded for name in names)


def _spans(text: str, names: Collection[str]) -> Iterator[Span]:
    written = list(_CHARACTER.finditer(text))
    letters = [_decoded(one[0]) for one in written]
    keys = list(map(_key_of, letters))
    wanted = set(map(_key_of, names))
    longest, word_start = max(map(len, wanted), default=0), 0
    for start, letter in enumerate(letters):
        if not _is_in_word(letter):
            word_start = start + 1
        if not keys[start] or not _PREFIX.fullmatch("".join(keys[word_start:start])):
            continue
        key = ""
        for end in range(start, len(letters)):
            if len(key := key + keys[end]) > longest:
                break
            if key in wanted and (end + 1 == len(letters) or not _is_in_word(letters[end + 1])):
                if "".join(letters[start : end + 1]) != _ON or _ON in names:
                    yield written[start].start(), written[end].end()
                break


def without(text: str, names: Collection[str], others: Collection[str] = ()) -> str:
    """With a gap for each of these names, except where it is one of the `others`, or part of one."""
    spared = [span for other in others for span in _spans(text, [other])]
    found = [span for name in names for span in _spans(text, [name])]
    pieces, done = [], 0
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        if end > done and not any(first <= start and end <= last for first, last in spared):
            pieces += [text[done:start], GAP]
            done = end
    return "".join(pieces) + text[done:]
