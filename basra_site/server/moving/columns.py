"""How a value of SQLite's is written to a column of PostgreSQL's, which is stricter, and how the two are compared."""

import json
import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

# PostgreSQL's text holds no NUL and no half of a surrogate pair. In JSON they are escaped.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ESCAPED = re.compile(r"\\u(0000|d[89a-f])", re.IGNORECASE)
_REPLACEMENT = "\ufffd"
_BITS = {"int2": 16, "int4": 32, "int8": 64}


class Column:
    """`fit` gives a value as PostgreSQL will give it back, or raises ValueError or TypeError. Neither sees a NULL."""

    def __init__(self, name: str, kind: str, length: int | None, may_cut: bool) -> None:
        self.name, self.kind, self._length, self._may_cut = name, kind, length, may_cut
        self._limit = 2 ** (_BITS.get(kind, 64) - 1)
        self.mended = self.cut = 0
        ways: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(_BITS, self._integer),
            "varchar": self._text,
            "text": self._text,
            "jsonb": self._json,
            "bool": _boolean,
            "float8": _number,
            "bytea": _binary,
            "timestamptz": _moment,
            "date": date.fromisoformat,
            "uuid": _uuid,
        }
        self.fit = ways[kind]

    def agree(self, fitted: Any, copied: Any) -> bool:
        """PostgreSQL writes JSON in its own way: the keys in another order, and 1e20 in full."""
        if self.kind == "jsonb" and fitted is not None and copied is not None:
            fitted, copied = (json.loads(text, parse_float=Decimal) for text in (fitted, copied))
        return bool(fitted == copied)

    def _integer(self, value: Any) -> int:
        if type(value) is not int:
            raise TypeError
        if not -self._limit <= value < self._limit:
            raise TooLargeError(f"is {value}, and the column holds only numbers below {self._limit:,}")
        return value

    def _text(self, value: Any) -> str:
        text, replaced = _UNSTORABLE.subn(_REPLACEMENT, value)
        if replaced:
            self.mended += 1
        if self._length and len(text) > self._length:
            if not self._may_cut:
                raise TooLargeError(f"has {len(text):,} characters, and the column holds {self._length:,}")
            self.cut += 1
            return text[: self._length]
        return text

    def _json(self, value: Any) -> str:
        if _ESCAPED.search(value) or _UNSTORABLE.search(value):
            stored = json.loads(value)
            if (storable := _storable(stored)) != stored:
                self.mended += 1
                return json.dumps(storable)
        return str(value)


class TooLargeError(ValueError):
    pass


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_storable, value))
    return _UNSTORABLE.sub(_REPLACEMENT, value) if isinstance(value, str) else value


def _boolean(value: Any) -> bool:
    return (False, True)[(0, 1).index(value)]


def _number(value: Any) -> float:
    if type(value) is not float:
        raise TypeError
    return value


def _binary(value: Any) -> bytes:
    return bytes(memoryview(value))


def _moment(value: Any) -> datetime:
    moment = datetime.fromisoformat(value)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _uuid(value: Any) -> UUID:
    return UUID(str(value))
