"""Delivers events to this process's subscribers, and passes them on to the other processes.

It takes the place of Channels' layers, which cost time for every channel on every message. The in-memory one also drops
messages silently.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from games.services.events import Event

from .database import turn_away

logger = logging.getLogger(__name__)

MOST_WAITING = 10_000


class Subscriber(Protocol):
    async def on_event(self, event: Event) -> None:
        """Events are delivered one at a time, so this must not wait for the database."""


class Relay(Protocol):
    """The link to the other processes."""

    def send(self, topic: str, event: Event) -> None: ...

    async def subscribe(self, topic: str) -> None: ...

    def unsubscribe(self, topic: str) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.relay: Relay | None = None
        # Called once the queue has emptied after an event was dropped, to read from the database what it told.
        self.after_loss: Callable[[], None] = lambda: None
        self._has_lost = False
        self._subscribers: dict[str, list[Subscriber]] = {}
        self._queue: asyncio.Queue[tuple[str, Event]] = asyncio.Queue(MOST_WAITING)

    async def subscribe(self, topic: str, subscriber: Subscriber) -> None:
        """Read the database after this returns, and no later change is missed."""
        subscribers = self._subscribers.setdefault(topic, [])
        if subscriber not in subscribers:
            subscribers.append(subscriber)
        if self.relay:
            await self.relay.subscribe(topic)

    def unsubscribe(self, topic: str, subscriber: Subscriber) -> None:
        subscribers = self._subscribers.get(topic, [])
        if subscriber in subscribers:
            subscribers.remove(subscriber)
            if not subscribers:
                del self._subscribers[topic]
                if self.relay:
                    self.relay.unsubscribe(topic)

    def post(self, topic: str, event: Event) -> None:
        """`events.publish` for code on the event loop, which has no transaction."""
        if self.relay:
            self.relay.send(topic, event)
        self.deliver_here(topic, event)

    def deliver_here(self, topic: str, event: Event) -> None:
        if topic in self._subscribers:
            try:
                self._queue.put_nowait((topic, event))
            except asyncio.QueueFull:
                self._has_lost = True
                turn_away("events")

    async def drained(self) -> None:
        await self._queue.join()

    async def run(self) -> None:
        while True:
            topic, event = await self._queue.get()
            for subscriber in tuple(self._subscribers.get(topic, ())):
                try:
                    await subscriber.on_event(event)
                except Exception:
                    logger.exception("An event could not be delivered.")
            self._queue.task_done()
            if self._has_lost and self._queue.empty():
                self._has_lost = False
                self.after_loss()


hub = Hub()
