"""The model's tables, which it learns of from the pages and frames that people are shown."""

import re
from dataclasses import dataclass, field

from games.models import Match

TABLE = re.compile(r"/m/(\w{16})/")


@dataclass(eq=False)
class Table:
    code: str
    status: str = ""
    is_void: bool = False
    # Of accounts that have seen themselves here: whether their clock can run, and their results.
    seated: dict = field(default_factory=dict)
    results: dict = field(default_factory=dict)
    _kind: tuple | None = None

    def __str__(self):
        return self.address

    @property
    def address(self):
        return f"/m/{self.code}/"

    @property
    def has_ended(self):
        return self.status in ("finished", "aborted")

    @property
    def kind(self):
        """Only what never changes after the deal is read from the database."""
        if self._kind:
            return self._kind
        kind = Match.objects.values_list("id", "origin", "pace", "days", "started_at", named=True).get(code=self.code)
        self._kind = kind if kind.started_at else None
        return kind


class Tables(dict):
    def __missing__(self, code):
        return self.setdefault(code, Table(code))

    def at(self, address):
        return self[TABLE.search(address)[1]]

    def with_status(self, *statuses):
        return [table for table in self.values() if table.status in statuses]


class Shown:
    """A table as one page or frame draws it."""

    def __init__(self, page, node):
        self.page, self.data = page, node.attributes
        self.status, self.is_seated = self.data["data-status"], "data-own-seat" in self.data

    @classmethod
    def on(cls, page):
        is_table = "data-commitment" in page.text and TABLE.fullmatch(page.address.partition("?")[0])
        node = is_table and page.one("#table")
        return cls(page, node) if node else None

    @property
    def is_playing(self):
        """Whether the viewer is in the match, and has not left it or lost the seat to a bot."""
        return self.status == "playing" and "data-may-play" in self.data and not self.page.one("#take-back")

    @property
    def is_live(self):
        """Whether the viewer's clock can run. It cannot while the table waits, or while a bot stands in for them."""
        return self.is_playing and not {"data-waits", "data-stood-in"} & self.data.keys()

    @property
    def moves(self):
        return self.page.values("data-move") if self.data["data-your-turn"] == "true" else []
