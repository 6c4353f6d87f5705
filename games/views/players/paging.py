"""Pages of a long list, read without counting it unless the last one is asked for."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet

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


def read_newest_first(
    rows: QuerySet[M], query: Mapping[str, Any], size: int, *, time: str, key: str, time_column: str = ""
) -> Page[M]:
    """A page of a list that grows at its top. The pager's links name a row, so new rows shift nothing between pages.

    `time` and `key` are the attributes that order it. `time_column` is an equal column, to read by in place of `time`.
    """
    column, number = time_column or time, page_number(query.get("page", ""))
    newest = rows.order_by(f"-{column}", f"-{key}")

    def beyond(place: re.Match[str], side: str, other_side: str) -> QuerySet[M]:
        moment = _EPOCH + timedelta(microseconds=int(place[1]))
        tied = {column: moment, f"{key}__{other_side}": int(place[2])}
        return newest.filter(**{f"{column}__{side}": moment}).exclude(**tied)

    def place_of(row: M) -> str:
        return f"{(getattr(row, time) - _EPOCH) // timedelta(microseconds=1)}-{getattr(row, key)}"

    before, after = (_PLACE.fullmatch(query.get(name, "")) if number < LAST else None for name in ("before", "after"))
    if before and (found := list(beyond(before, "lte", "gte")[: size + 1])):
        page = Page(found[:size], number, size, has_next=len(found) > size)
    elif after and (found := list(beyond(after, "gte", "lte").reverse()[:size])):
        page = Page(found[::-1], number, size, has_next=True)
    else:
        page = read_page(
            number,
            size,
            between=lambda start, stop: list(newest[start:stop]),
            count=rows.count,
            final=lambda most: list(newest.reverse()[:most])[::-1],
        )
    if not page.rows:
        return page
    # The first page is always the newest.
    previous_from = place_of(page.rows[0]) if page.number > 2 else None
    return replace(page, next_from=place_of(page.rows[-1]), previous_from=previous_from)
