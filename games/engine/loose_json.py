"""A lenient JSON reader. It accepts any Unicode encoding, stray marks and commas, and Arabic-Indic digits."""

import json
import re
from typing import Any

from .errors import N_, RecordError
from .text import excerpt, tidy

LARGEST_RECORD = 1024 * 1024
# How many characters are quoted on each side of a syntax error.
_CONTEXT = 30

_STRING = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*+"?)', re.DOTALL)
_SPACES = re.compile(r"\s+")
_TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
# What a chat app puts around pasted code.
_CODE_FENCE = re.compile(r"\A\ufeff?\s*+```[a-z]*+|```\s*+\Z")
_WORD_PROCESSOR_QUOTES = str.maketrans("“”", '""')


def load(source: bytes | str) -> Any:
    if len(source) > LARGEST_RECORD or len(_encoded(source)) > LARGEST_RECORD:
        raise RecordError(N_("the record is larger than 1 MB; a whole match takes a few kilobytes"))
    text = decoded(source) if isinstance(source, bytes) else source
    if '"' not in text:
        text = text.translate(_WORD_PROCESSOR_QUOTES)
    # Only the text between strings is tidied, because strings may hold players' names.
    pieces = _STRING.split(_CODE_FENCE.sub("", text))
    between = {piece: _TRAILING_COMMA.sub(" ", tidy(piece)) for piece in set(pieces[::2])}
    pieces[::2] = map(between.__getitem__, pieces[::2])
    text = "".join(pieces)
    if not text.strip():
        raise RecordError(N_("the record is empty"))
    try:
        return json.loads(text, object_pairs_hook=_object, strict=False)
    except json.JSONDecodeError as error:
        raise RecordError(
            N_("the record is not valid JSON at line %(line)s, column %(column)s, near: %(text)s"),
            line=error.lineno,
            column=error.colno,
            text=_around(text, error.pos),
        ) from None
    except RecordError:
        raise
    except (RecursionError, ValueError):
        raise RecordError(N_("the record has a number too long or lists nested too deep")) from None


def _around(text: str, position: int) -> str:
    before, after = _SPACES.sub(" ", text[:position]).lstrip(), _SPACES.sub(" ", text[position:]).rstrip()
    return ("…" if len(before) > _CONTEXT else "") + excerpt(before[-_CONTEXT:]) + excerpt(after, _CONTEXT)


def _encoded(source: bytes | str) -> bytes:
    return source if isinstance(source, bytes) else source.encode(errors="replace")


def decoded(source: bytes) -> str:
    try:
        return source.decode(json.detect_encoding(source))
    except UnicodeDecodeError:
        raise RecordError(N_("the record is not UTF-8 or UTF-16 text; save it again as UTF-8")) from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for written, value in pairs:
        key = tidy(written).strip().lower()
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise RecordError(N_("“%(key)s” is given twice, with different values"), key=excerpt(key))
    return fields
