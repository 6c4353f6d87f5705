"""Claiming the pushes that are due, and recording how each went."""

import hashlib
import json
from collections import Counter
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.utils import translation

from basra_site.web.polls import any_of
from games.extension import signed_in_to
from games.features.notices.entries import Entry, entries_for
from games.features.notices.models import Notice, Push, Subscription
from games.features.notices.tables import TIME_TO_LOOK, TURN
from games.models import Presence

from .keys import authorization_for
from .subscriptions import service_of

# If a process dies while it sends, another tries again after this long.
LEASE = timedelta(seconds=60)
RETRIES = (timedelta(seconds=2), timedelta(seconds=30), timedelta(minutes=5), timedelta(minutes=30))
# On each process, so that a service that hangs holds up no other.
MOST_TO_ONE_SERVICE = 8
MOST_AT_ONCE = 40
LONGEST_PAUSE = timedelta(days=1)
# How long a push is worth having, unless it is about a slow table.
LIFE_AT_TABLE, LIFE = timedelta(minutes=15), timedelta(days=3)
# Not 401 or 403: those are the site's fault, so the subscription stays.
_DEAD = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# The first is Microsoft's.
_THROTTLED = (HTTPStatus.NOT_ACCEPTABLE, HTTPStatus.TOO_MANY_REQUESTS)


class Answer(NamedTuple):
    # 0 if the service gave none.
    status: int
    retry_after: timedelta = timedelta()


class Message(NamedTuple):
    push_id: int
    tries: int
    subscription: Subscription
    body: str
    # A service that holds a message for a phone that is off replaces it with a later one of the same topic.
    topic: str
    # How long it may hold one.
    life: timedelta
    created_at: datetime
    authorization: str

    @property
    def service(self) -> str:
        return service_of(self.subscription.endpoint)


def _due(now: datetime) -> QuerySet[Push]:
    return Push.objects.filter(due_at__lte=now)


_any_due = any_of(_due)


def claim(now: datetime, sending: Counter[str]) -> list[Message]:
    """`sending` counts the messages that this process has on their way to each service."""
    if not _any_due(now):
        return []
    due, busy, claimed = _due(now), Counter(sending), []
    due.exclude(subscription__in=Subscription.objects.all()).delete()
    due = due.exclude(subscription__paused_until__gt=now)
    for service in (service for service, count in sending.items() if count >= MOST_TO_ONE_SERVICE):
        due = due.exclude(subscription__endpoint__startswith=f"{service}/")
    for push in due.select_related("notice", "subscription").order_by("due_at")[:MOST_AT_ONCE]:
        service, row = service_of(push.subscription.endpoint), Push.objects.filter(pk=push.pk, tries=push.tries)
        if (held_until := _held_until(push.notice)) and held_until > now:
            row.update(due_at=held_until)
        elif busy[service] < MOST_TO_ONE_SERVICE and row.update(due_at=now + LEASE, tries=push.tries + 1):
            if message := _message(push, push.notice, push.subscription, now):
                busy[service] += 1
                claimed.append(message)
            else:
                Push.objects.filter(pk=push.pk).delete()
    return claimed


def _held_until(notice: Notice) -> datetime | None:
    """A page that is open at the notice's table gets the time to say that someone is looking, which ends the push."""
    if notice.match_id and not notice.urgent and Presence.objects.filter(user=notice.user_id, match=notice.match_id):
        return notice.created_at + TIME_TO_LOOK
    return None


def _life_of(entry: Entry) -> timedelta:
    if entry.kind.push_life is not None:
        return entry.kind.push_life
    if not entry.match or entry.kind.is_news:
        return LIFE
    return timedelta(days=entry.match.days) or LIFE_AT_TABLE


def _message(push: Push, notice: Notice, subscription: Subscription, now: datetime) -> Message | None:
    _, user = signed_in_to([subscription.session_key]).get(subscription.session_key, (None, None))
    if not (user and user.pk == subscription.user_id and service_of(subscription.endpoint)):
        Subscription.objects.filter(pk=subscription.pk).delete()
        return None
    # Someone else has subscribed in that browser since this was queued.
    if user.pk != notice.user_id:
        return None
    entry = next(iter(entries_for([notice])), None)
    if push.tries > len(RETRIES) or not entry or not _life_of(entry):
        return None
    # A move where every page is open leaves the last turn's notice behind.
    if entry.kind is TURN and entry.match and entry.match.ply != notice.step:
        return None
    with translation.override(user.language or settings.LANGUAGE_CODE):
        body = json.dumps({"title": translation.gettext("Basra"), "text": entry.text, "link": entry.link})
    topic = hashlib.sha256(f"{subscription.auth}{entry.link}".encode()).hexdigest()[:32]
    authorization = authorization_for(service_of(subscription.endpoint), now)
    return Message(
        push.pk, push.tries + 1, subscription, body, topic, _life_of(entry), notice.created_at, authorization
    )


def record(message: Message, answer: Answer, now: datetime) -> None:
    row, browser = Push.objects.filter(pk=message.push_id), Subscription.objects.filter(pk=message.subscription.pk)
    status, tries, pause = answer.status, message.tries, min(answer.retry_after, LONGEST_PAUSE)
    may_pass = status in (0, *_THROTTLED) or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if may_pass and pause:
        browser.update(paused_until=now + pause)
    if status in _THROTTLED and now < message.created_at + message.life:
        # Being asked to wait never uses up the last try.
        tries = min(tries, len(RETRIES))
    if may_pass and tries <= len(RETRIES):
        row.update(due_at=now + max(pause, RETRIES[tries - 1]), tries=tries)
        return
    row.delete()
    if status in _DEAD:
        browser.delete()
