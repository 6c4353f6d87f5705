"""Sends events to whoever is subscribed to a topic, on any process, once the transaction has committed.

Delivery is not guaranteed, so an event only hurries along something that a periodic check would also find.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import partial
from typing import Any, ClassVar

from django.db import transaction

LOBBY = "lobby"


def table_topic(match_id: int) -> str:
    return f"table:{match_id}"


def user_topic(user_id: int) -> str:
    return f"user:{user_id}"


class Event:
    """A new kind of event is a dataclass that extends this. Its fields are JSON values, and never an unseen card."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]
    _kinds: ClassVar[dict[str, type["Event"]]] = {}

    def __init_subclass__(cls) -> None:
        Event._kinds[cls.__name__] = cls

    def encode(self) -> list[Any]:
        """The form in which it goes to other processes."""
        return [type(self).__name__, *(getattr(self, field.name) for field in fields(self))]

    @staticmethod
    def decode(encoded: list[Any]) -> "Event":
        kind, *values = encoded
        return Event._kinds[kind](*(tuple(value) if isinstance(value, list) else value for value in values))


# Called in the thread that committed. Only a server process has one.
senders: list[Callable[[str, Event], object]] = []


def publish(topic: str, event: Event) -> None:
    for send in senders:
        transaction.on_commit(partial(send, topic, event))
