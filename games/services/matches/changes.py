"""The events of matches and sessions, and saving a change to a match."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F

from basra_site.web.hooks import Hook
from games.models import Match
from games.services import events

from .loading import load
from .table import Table


@dataclass(frozen=True, slots=True)
class TableChanged(events.Event):
    """It holds every hand, so it stays in this process. The others get one of the next two events."""

    table: Table
    only_a_move: bool = False

    @property
    def topics(self) -> list[str]:
        return [events.table_topic(self.table.id)]

    def encode(self) -> list[Any]:
        table = self.table
        if not (self.only_a_move and table.game):
            return NewVersion(table.version).encode()
        due = table.due_at.timestamp() if table.due_at else None
        return MovePlayed(
            table.version, str(table.game.last_move), str(table.last_author), due, table.on_clock
        ).encode()


@dataclass(frozen=True, slots=True)
class NewVersion(events.Event):
    version: int


@dataclass(frozen=True, slots=True)
class MovePlayed(events.Event):
    """Enough for a process that has the version before to make this one without a read."""

    version: int
    move: str
    author: str
    due_timestamp: float | None
    on_clock: bool


@dataclass(frozen=True, slots=True)
class LobbyChanged(events.Event):
    # The people whose own list of matches changed.
    user_ids: tuple[int, ...]
    listed: bool

    @property
    def topics(self) -> list[str]:
        return [*map(events.user_topic, self.user_ids), *([events.LOBBY] if self.listed else [])]


@dataclass(frozen=True, slots=True)
class SessionsChanged(events.Event):
    user_id: int

    @property
    def topics(self) -> list[str]:
        return [events.user_topic(self.user_id)]


Change = TableChanged | LobbyChanged | SessionsChanged

# Told of each change that this process commits, whatever its topic, in the thread that committed.
listeners: list[Callable[[Change], None]] = []


def announce(change: Change) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, change))
    for topic in change.topics:
        events.publish(topic, change)


class Saved(NamedTuple):
    tables: list[Table]
    # Whether the only change is that someone opened or closed their page.
    only_presence: bool


# Sent under the matches' locks with each new version, except after a move at a live table where everyone is present.
tables_saved = Hook[Saved]()


def announce_tables(tables: list[Table], *, only_presence: bool = False) -> None:
    tables_saved.send(Saved(tables, only_presence))
    for table in tables:
        announce(TableChanged(table))


def announce_move(table: Table) -> None:
    if table.info.someone_may_be_away:
        tables_saved.send(Saved([table], only_presence=False))
    announce(TableChanged(table, only_a_move=True))


def save_table(before: Table, *, lobby: bool = False, **columns: object) -> Table:
    """Finish a change to a locked match: save these columns under a new version, and announce the new table."""
    Match.objects.filter(pk=before.id).update(version=F("version") + 1, **columns)
    table = load(before.id, before)
    announce_tables([table])
    if lobby:
        announce_lobby({*before.info.user_ids, *table.info.user_ids}, table.info.listed)
    return table


def announce_lobby(user_ids: Iterable[int], listed: bool) -> None:
    announce(LobbyChanged(tuple(user_ids), listed))
