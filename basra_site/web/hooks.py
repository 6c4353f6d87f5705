"""Lets code take part in the work of a layer below it, which does not import it.

Nothing subscribes on import. A `Feature` lists its subscriptions, and they are made at start-up.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
Answer = TypeVar("Answer")


class Subscription(NamedTuple):
    subscribers: list[Callable[[Any], Any]]
    subscriber: Callable[[Any], Any]


class Hook(Generic[T]):
    """Something that is happening. Subscribers run in the sender's transaction, and one that raises undoes it."""

    def __init__(self) -> None:
        self.subscribers: list[Callable[[T], None]] = []

    def calls(self, subscriber: Callable[[T], None]) -> Subscription:
        return Subscription(self.subscribers, subscriber)

    def send(self, subject: T) -> None:
        for subscriber in self.subscribers:
            subscriber(subject)


class Question(Generic[T, Answer]):
    """Something that the asker needs to know. Each subscriber gives any number of answers."""

    def __init__(self) -> None:
        self.subscribers: list[Callable[[T], Iterable[Answer]]] = []

    def calls(self, subscriber: Callable[[T], Iterable[Answer]]) -> Subscription:
        return Subscription(self.subscribers, subscriber)

    def ask(self, subject: T) -> list[Answer]:
        return [answer for subscriber in self.subscribers for answer in subscriber(subject)]
