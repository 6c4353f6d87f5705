"""A history's filters, read from a query string. The page, the CSV and the API all take these."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from accounts.spelling import LONGEST_TYPED
from games import naming
from games.engine.errors import N_, BasraError
from games.engine.text import excerpt, tidy
from games.models import Result

_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")
_BASRAS = re.compile(r"[0-9]{1,3}")
_YES_OR_NO = dict.fromkeys(("1", "on", "true", "yes"), True) | dict.fromkeys(("0", "off", "false", "no"), False)


class FilterError(BasraError):
    def __init__(self, field: str, template: str, /, **values: object) -> None:
        super().__init__(template, **values)
        self.field = field


class Filters(NamedTuple):
    result: str = ""
    preset: str = ""
    opponent: str = ""
    partner: str = ""
    # Days of the site's calendar. Both are included.
    since: date | None = None
    until: date | None = None
    min_basras: int = 0
    rated: bool | None = None
    # These two are the owner's alone.
    starred: bool | None = None
    q: str = ""

    @classmethod
    def read(cls, query: Mapping[str, Any], *, is_own: bool = False) -> "Filters":
        """Raises FilterError. A result or preset that does not exist filters nothing."""
        result, preset = query.get("result", ""), query.get("preset", "")
        since, until = _day(query, "since"), _day(query, "until")
        if since and until and until < since:
            raise FilterError("until", N_("the last day is before the first"))
        return cls(
            result if result in Result.values else "",
            preset if preset in naming.PRESET_NAMES else "",
            _name(query, "opponent"),
            _name(query, "partner"),
            since,
            until,
            _basras(query),
            yes_or_no(query, "rated"),
            yes_or_no(query, "starred") if is_own else None,
            _words(query) if is_own else "",
        )

    def as_query(self) -> dict[str, str]:
        """Those that are set, as `read` takes them."""
        return {
            name: str(int(value) if isinstance(value, bool) else value)
            for name, value in self._asdict().items()
            if value != self._field_defaults[name]
        }


def yes_or_no(query: Mapping[str, Any], field: str) -> bool | None:
    text = _typed(query, field).lower()
    if text and text not in _YES_OR_NO:
        raise FilterError(field, N_("%(field)s takes 1 or 0, not %(text)s"), field=f"“{field}”", text=excerpt(text))
    return _YES_OR_NO.get(text)


def _typed(query: Mapping[str, Any], field: str) -> str:
    return tidy(query.get(field, "")).strip()


def _name(query: Mapping[str, Any], field: str) -> str:
    return str(query.get(field, ""))[:LONGEST_TYPED].replace("\0", "").strip()


def _words(query: Mapping[str, Any]) -> str:
    if len(query.get("q", "")) > LONGEST_TYPED:
        raise FilterError("q", N_("a search can have %(most)s characters at most"), most=LONGEST_TYPED)
    return _name(query, "q")


def _day(query: Mapping[str, Any], field: str) -> date | None:
    if not (text := _typed(query, field)):
        return None
    if parts := _DATE.fullmatch(text):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    raise FilterError(
        field, N_("there is no date %(text)s; write one like %(example)s"), text=excerpt(text), example="2026-03-21"
    )


def _basras(query: Mapping[str, Any]) -> int:
    text = _typed(query, "min_basras") or "0"
    if not _BASRAS.fullmatch(text):
        raise FilterError(
            "min_basras", N_("the number of basras is a whole number from 0 to 999, not %(text)s"), text=excerpt(text)
        )
    return int(text)
