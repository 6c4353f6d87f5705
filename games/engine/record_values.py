"""Reads one value of a record, however it was spelt, or says what it must be."""

import re
from typing import Any

from .errors import N_, RecordError
from .text import tidy

WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(\.0*)?")
YES_OR_NO = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def as_object(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise RecordError(N_("“%(key)s” must be an object, in curly brackets"), key=key)
    return value


def as_list(value: object, key: str) -> list[Any]:
    if not isinstance(value, list):
        raise RecordError(N_("“%(key)s” must be a list, in square brackets"), key=key)
    return value


def as_text(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise RecordError(N_("“%(key)s” must be text, in quotes"), key=key)
    return value


def as_word(value: object, key: str) -> str:
    return tidy(as_text(value, key)).strip().lower()


def as_scalar(value: object) -> str:
    return tidy(str(value)).strip().lower() if isinstance(value, str | int | float) else ""


def as_flag(value: object, key: str) -> bool:
    """False if it is absent."""
    if (answer := value is not None and YES_OR_NO.get(as_scalar(value))) is None:
        raise RecordError(N_("“%(key)s” must be true or false"), key=key)
    return answer


def as_number(value: object, key: str) -> int:
    if not (digits := WHOLE_NUMBER.fullmatch(as_scalar(value))):
        raise RecordError(N_("“%(key)s” must be a whole number, 0 or more"), key=key)
    return int(digits[1])
