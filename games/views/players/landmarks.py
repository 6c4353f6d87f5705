"""The regulars on the house board. They stand among the ranked players by rating, and take nobody's rank."""

from math import inf
from typing import NamedTuple

from games.bots.regulars import REGULARS
from games.naming import bot_name

from .boards import Entry
from .paging import Page


class Landmark(NamedTuple):
    bot: str
    value: int
    # They are listed with the ranked players, above any divider.
    group: str = "ranked"

    @property
    def name(self) -> str:
        return bot_name(self.bot)


def with_landmarks(page: Page[Entry]) -> list[tuple[int, Entry | Landmark]]:
    """The page's numbered rows. A regular is on the page of the last ranked player who is not below it."""

    def height(row: Entry | Landmark | None) -> float:
        return row.value if row and row.group == "ranked" else -inf

    top = inf if page.number == 1 else height(page.rows[0])
    here = [Landmark(one.id, one.rating) for one in REGULARS.values() if top >= one.rating > height(page.following)]
    rows: list[tuple[int, Entry | Landmark]] = [*page.numbered, *((0, landmark) for landmark in here)]
    return sorted(rows, key=lambda row: -height(row[1]))
