"""Reads what a record says about its match beside the play: its date, its result, and who made a move."""

import re
from datetime import UTC, datetime
from typing import Any

from .errors import N_, RecordError
from .record import Mark, Outcome
from .record_values import as_flag, as_list, as_number, as_object, as_scalar
from .rules import Rules
from .text import excerpt

_MARKS = {
    "clock": Mark.CLOCK,
    "timeout": Mark.CLOCK,
    "standin": Mark.STAND_IN,
    "bot": Mark.STAND_IN,
    "hint": Mark.HINT,
    "hinted": Mark.HINT,
}


def ended_at(value: object) -> datetime | None:
    """A time with no zone is in UTC."""
    if value in (None, ""):
        return None
    try:
        moment = datetime.fromisoformat(re.sub(r"\s*(UTC|GMT|Z)$", "", as_scalar(value).upper()))
        return moment.replace(tzinfo=UTC) - offset if (offset := moment.utcoffset()) else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        template = N_("“ended_at” is “%(found)s”; write the year first, as in %(example)s")
        raise RecordError(template, found=excerpt(value), example="2027-01-31T21:30:00Z") from None


def outcome(rules: Rules, value: object) -> Outcome | None:
    """Anything but an object is someone's note, such as "mona won"."""
    if not isinstance(value, dict):
        return None
    places, points = (_for_each_side(rules, value.get(key), key) for key in ("places", "points"))
    claimed = Outcome(places, points, as_flag(value.get("aborted"), "aborted"))
    return claimed if any(claimed) else None


def _for_each_side(rules: Rules, value: object, key: str) -> tuple[int, ...] | None:
    if value is None:
        return None
    if len(entries := as_list(value, key)) != rules.sides:
        template = N_("the result's “%(key)s” needs one number for each of the %(sides)s sides")
        raise RecordError(template, key=key, sides=rules.sides)
    return tuple(as_number(entry, key) for entry in entries)


def marks(value: object, longest: int) -> dict[int, Mark]:
    """By the move's number in its round, which can have `longest` moves."""
    found = {}
    for written, word in as_object({} if value in (None, []) else value, "made_by").items():
        if not (re.fullmatch("[0-9]{1,9}", written) and 1 <= int(written) <= longest):
            template = N_("“made_by” names move “%(found)s”; a round's moves count from 1 to %(most)s")
            raise RecordError(template, found=excerpt(written), most=longest)
        if not (mark := _mark(word)):
            template = N_("“made_by” has “%(found)s” for move %(move)s; it must be one of %(known)s")
            raise RecordError(template, move=int(written), found=excerpt(word), known=", ".join(Mark))
        found[int(written)] = mark
    return found


def _mark(word: object) -> Mark | None:
    return _MARKS.get(re.sub(r"[\W_]", "", as_scalar(word)))


def check_marks_are_in_rounds(document: dict[str, Any]) -> None:
    if isinstance(strayed := document.get("made_by"), dict) and any(map(_mark, strayed.values())):
        raise RecordError(N_("“%(key)s” belongs inside “%(home)s”"), key="made_by", home="rounds")
