"""Pages of a long list, read without counting it unless the last one is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

# Beyond the end of any list.
LAST = 10**9


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: Sequence[T]
    number: int
    size: int
    has_next: bool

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
            return Page(rows[:size], number, size, has_next=len(rows) > size)
    total = count()
    number = page_holding(total, size)
    start = (number - 1) * size
    return Page(final(total - start) if final else between(start, total), number, size, has_next=False)
