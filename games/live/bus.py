"""Carries events between processes over Redis, with a channel for each topic.

A process subscribes only to the topics that its own sockets need. Nothing depends on an event arriving: each process
also compares its tables' versions with the database, and does so often while Redis is down.
"""

import asyncio
import json
import logging

from django.conf import settings
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.services.events import Event

from .attendance import PROCESS_ID
from .database import turn_away
from .hub import hub
from .missed import read_what_was_missed
from .rooms import rooms
from .tasks import every, spawn

logger = logging.getLogger(__name__)

# A process pings itself this often, so silence means that Redis has failed.
PING_SECONDS = 0.25
MOST_UNANSWERED_PINGS = 8
RETRY_SECONDS = 0.5
POLL_SECONDS = 0.2
MOST_UNSENT = 10_000

_SENDER = PROCESS_ID.hex
_PINGS = f"process:{_SENDER}"
# A process that lost Redis or dropped events says so here, and all of them read what they missed from the database.
_LOSSES = "losses"


class Bus:
    def __init__(self) -> None:
        # The client's own retries would reconnect in silence, and hide that events were lost.
        self._redis = Redis.from_url(settings.REDIS_URL, decode_responses=True, retry=Retry(NoBackoff(), 0))
        self._prefix = f"basra-{settings.SITE_MARK}:"
        self._outbox: list[tuple[str, str]] = []
        self._has_events = asyncio.Event()
        self._unanswered_pings = 0
        # Set once Redis has confirmed the subscription, or has failed.
        self._subscriptions: dict[str, asyncio.Event] = {}
        self._changed_topics: set[str] = set()
        self._has_changes = asyncio.Event()
        self._is_down = False

    def start(self) -> None:
        spawn(every(RETRY_SECONDS, self._stay_connected, "The link to Redis"))
        spawn(every(POLL_SECONDS, self._poll_without_redis, "The poll without Redis"))

    def send(self, topic: str, event: Event) -> None:
        if not self._is_down:
            self._queue(topic, _SENDER + json.dumps(event.encode()))

    def _queue(self, topic: str, message: str) -> None:
        if len(self._outbox) >= MOST_UNSENT:
            turn_away("events for Redis")
            self._outbox = [(_LOSSES, "")]
        self._outbox.append((topic, message))
        self._has_events.set()

    async def subscribe(self, topic: str) -> None:
        if topic not in self._subscriptions:
            self._subscriptions[topic] = asyncio.Event()
            self._note_change(topic)
        if not self._is_down:
            await self._subscriptions[topic].wait()

    def unsubscribe(self, topic: str) -> None:
        self._subscriptions.pop(topic).set()
        self._note_change(topic)

    def _note_change(self, topic: str) -> None:
        self._changed_topics.add(topic)
        self._has_changes.set()

    async def _stay_connected(self) -> None:
        """Runs until Redis fails or goes silent."""
        pubsub = self._redis.pubsub()
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._watch_for_silence())
                await pubsub.subscribe(*(self._prefix + topic for topic in (*self._subscriptions, _LOSSES, _PINGS)))
                tasks.create_task(self._keep_subscribed(pubsub))
                tasks.create_task(self._read(pubsub))
                tasks.create_task(self._publish())
        except ExceptionGroup as errors:
            self._went_down(errors.exceptions[0])
        finally:
            await pubsub.aclose()

    async def _watch_for_silence(self) -> None:
        """Counts pings and not seconds, so that a busy event loop is not taken for a silent Redis."""
        self._unanswered_pings = 0
        while self._unanswered_pings < MOST_UNANSWERED_PINGS:
            self._queue(_PINGS, "")
            self._unanswered_pings += 1
            await asyncio.sleep(PING_SECONDS)
        raise TimeoutError

    async def _publish(self) -> None:
        """Sends everything that has gathered in one round trip."""
        while True:
            await self._has_events.wait()
            self._has_events.clear()
            messages, self._outbox = self._outbox, []
            pipeline = self._redis.pipeline(transaction=False)
            for topic, message in messages:
                pipeline.publish(self._prefix + topic, message)
            await pipeline.execute()

    async def _keep_subscribed(self, pubsub: PubSub) -> None:
        while True:
            await self._has_changes.wait()
            self._has_changes.clear()
            changed, self._changed_topics = self._changed_topics, set()
            wanted = {topic for topic in changed if topic in self._subscriptions}
            for command, topics in ((pubsub.subscribe, wanted), (pubsub.unsubscribe, changed - wanted)):
                if topics:
                    await command(*(self._prefix + topic for topic in topics))

    async def _read(self, pubsub: PubSub) -> None:
        async for message in pubsub.listen():
            self._unanswered_pings = 0
            self._handle(message["type"], message["channel"].removeprefix(self._prefix), message["data"])

    def _handle(self, kind: str, topic: str, data: str) -> None:
        if kind == "subscribe" and topic in self._subscriptions:
            self._subscriptions[topic].set()
        if kind != "message":
            return
        if topic == _PINGS and self._is_down:
            logger.info("Redis answers again.")
            self._is_down = False
            self._queue(_LOSSES, "")
        elif topic == _LOSSES:
            spawn(read_what_was_missed())
        elif data and not data.startswith(_SENDER):
            try:
                hub.deliver_here(topic, Event.decode(json.loads(data[len(_SENDER) :])))
            except (LookupError, TypeError, ValueError):
                logger.exception("An event from another process could not be read.")

    def _went_down(self, error: BaseException) -> None:
        if not self._is_down:
            logger.warning("Redis does not answer (%s); tables follow the database.", type(error).__name__)
        self._is_down = True
        self._outbox.clear()
        for confirmed in self._subscriptions.values():
            confirmed.set()

    async def _poll_without_redis(self) -> None:
        """Runs several times a second, so that the next player loses little of their turn."""
        if self._is_down:
            await rooms.catch_up()
