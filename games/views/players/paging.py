"""Pages of a long list, read without counting it unless the last one is asked for."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet

from games.engine.errors import N_, BasraError

T = TypeVar("T")
M = TypeVar("M", bound=Model)

# Beyond the end of any list.
LAST = 10**9

# A row's place in a list: its time in microseconds, and its id.
_PLACE = re.compile(r"([0-9]{1,17})-([0-9]{1,18})")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    number: int
    size: int
    has_next: bool
    # In a list that grows at its top: the places of this page's last and first rows, from which its neighbours go on.
    next_from: str | None = None
    previous_from: str | None = None
    # In a list that is read by number: the next page's first row.
    following: T | None = None

    @property
    def numbered(self) -> list[tuple[int, T]]:
        return list(enumerate(self.rows, (self.number - 1) * self.size + 1))


def page_number(text: str) -> int:
    """Anything that is not a page means the first."""
    if text == "last":
        return LAST
    if not text.isdecimal():
        return 1
    return LAST if len(text) >= len(str(LAST)) else max(1, int(text))


def page_holding(position: int, size: int) -> int:
    return max(0, position - 1) // size + 1


def read_page(
    number: int,
    size: int,
    *,
    between: Callable[[int, int], Sequence[T]],
    count: Callable[[], int],
    final: Callable[[int], Sequence[T]] | None = None,
) -> Page[T]:
    """That page, or the last if there is no such page. `final` gives the last rows, for a list with a quicker way."""
    if number < LAST:
        rows = between((number - 1) * size, number * size + 1)
        if rows or number == 1:
            return Page(rows[:size], number, size, has_next=len(rows) > size, following=next(iter(rows[size:]), None))
    total = count()
    number = page_holding(total, size)
    start = (number - 1) * size
    return Page(final(total - start) if final else between(start, total), number, size, has_next=False)


@dataclass(frozen=True)
class NewestFirst(Generic[M]):
    """A list that grows at its top. Pages are told by a row's place, so new rows shift nothing between them."""

    rows: QuerySet[M]
    # The attributes that order it.
    time: str
    key: str
    # A column equal to `time`, to read by in its place.
    time_column: str = ""

    def read_on(self, cursor: str, size: int) -> tuple[list[M], str | None]:
        """The rows after a cursor, or the first for an empty one, and the next cursor if there are more."""
        place = _PLACE.fullmatch(cursor)
        if cursor and not place:
            raise BasraError(N_("that is not a cursor that this site gave"))
        found = list((self._beyond(place, "lte", "gte") if place else self._newest)[: size + 1])
        return found[:size], self._place_of(found[size - 1]) if len(found) > size else None

    def page(self, query: Mapping[str, Any], size: int) -> Page[M]:
        """The one that a pager's link asks for."""
        newest, number = self._newest, page_number(query.get("page", ""))
        before, after = (
            _PLACE.fullmatch(query.get(name, "")) if number < LAST else None for name in ("before", "after")
        )
        if before and (found := list(self._beyond(before, "lte", "gte")[: size + 1])):
            page = Page(found[:size], number, size, has_next=len(found) > size)
        elif after and (found := list(self._beyond(after, "gte", "lte").reverse()[:size])):
            page = Page(found[::-1], number, size, has_next=True)
        else:
            page = read_page(
                number,
                size,
                between=lambda start, stop: list(newest[start:stop]),
                count=self.rows.count,
                final=lambda most: list(newest.reverse()[:most])[::-1],
            )
        if not page.rows:
            return page
        # The first page is always the newest.
        previous_from = self._place_of(page.rows[0]) if page.number > 2 else None
        return replace(page, next_from=self._place_of(page.rows[-1]), previous_from=previous_from)

    @property
    def _newest(self) -> QuerySet[M]:
        return self.rows.order_by(f"-{self.time_column or self.time}", f"-{self.key}")

    def _beyond(self, place: re.Match[str], side: str, other_side: str) -> QuerySet[M]:
        column, moment = self.time_column or self.time, _EPOCH + timedelta(microseconds=int(place[1]))
        tied = {column: moment, f"{self.key}__{other_side}": int(place[2])}
        return self._newest.filter(**{f"{column}__{side}": moment}).exclude(**tied)

    def _place_of(self, row: M) -> str:
        return f"{(getattr(row, self.time) - _EPOCH) // timedelta(microseconds=1)}-{getattr(row, self.key)}"
