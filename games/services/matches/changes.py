"""Telling the live layer what has changed, and only once it is committed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.db.models import F

from games.models import Match

from .loading import load
from .table import Table


@dataclass(frozen=True, slots=True)
class TableChanged:
    table: Table
    # True when one move is all that changed, so that other processes can apply it without a read.
    only_a_move: bool = False


@dataclass(frozen=True, slots=True)
class LobbyChanged:
    # The people whose own list of matches changed.
    user_ids: tuple[int, ...]
    listed: bool


@dataclass(frozen=True, slots=True)
class SessionsChanged:
    user_id: int


Change = TableChanged | LobbyChanged | SessionsChanged

# Called in the thread that committed. A process that serves no sockets has none, and needs none: the
# servers also compare versions with the database every few seconds.
listeners: list[Callable[[Change], None]] = []


def announce(change: Change) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, change))


def save_table(before: Table, *, lobby: bool = False, **columns: object) -> Table:
    """End a change to a locked match: save these columns under a new version, and announce the new table."""
    Match.objects.filter(pk=before.id).update(version=F("version") + 1, **columns)
    table = load(before.id, before)
    announce(TableChanged(table))
    if lobby:
        announce_lobby({*before.info.user_ids, *table.info.user_ids}, table.info.listed)
    return table


def announce_lobby(user_ids: Iterable[int], listed: bool) -> None:
    announce(LobbyChanged(tuple(user_ids), listed))
