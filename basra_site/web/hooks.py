"""Lets features take part in a transaction of the core, which does not import them."""

from collections.abc import Callable
from enum import IntEnum
from typing import Generic, TypeVar

T = TypeVar("T")


class Locks(IntEnum):
    """The rows that a subscriber locks. Every transaction takes them in this order, and rows of one kind in the order
    of their ids, so that two transactions queue instead of deadlocking."""

    MATCHES = 10
    # The players first, then their ratings: see games.services.ratings.locks.
    RATINGS = 20
    CAREERS = 30
    # A feature's own rows.
    OTHER = 40


class Hook(Generic[T]):
    """Like a Django signal, but its subscribers run in lock order. If one raises, the whole transaction is undone."""

    def __init__(self) -> None:
        self._subscribers: list[tuple[Locks, Callable[[T], None]]] = []

    def subscribe(self, locks: Locks) -> Callable[[Callable[[T], None]], Callable[[T], None]]:
        def add(subscriber: Callable[[T], None]) -> Callable[[T], None]:
            self._subscribers.append((locks, subscriber))
            # The module breaks ties, so that the order does not depend on the order of imports.
            self._subscribers.sort(key=lambda entry: (entry[0], entry[1].__module__ or ""))
            return subscriber

        return add

    def send(self, subject: T) -> None:
        for _, subscriber in self._subscribers:
            subscriber(subject)
