"""Claiming the pushes that are due, and recording how each went."""

import json
from collections import Counter
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from games.extension import signed_in_to
from games.features.notices.models import Notice, Push, Subscription
from games.features.notices.wording import entries_for
from games.models import Presence

from .keys import private_pem
from .subscriptions import service_of

# If a process dies while it sends, another tries again after this long.
LEASE = timedelta(seconds=60)
RETRIES = (timedelta(seconds=2), timedelta(seconds=30), timedelta(minutes=5), timedelta(minutes=30))
# On each process, so that a service that hangs holds up no other.
MOST_TO_ONE_SERVICE = 8
MOST_AT_ONCE = 40
_DEAD = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Message(NamedTuple):
    push_id: int
    tries: int
    subscription: Subscription
    body: str
    # How long the service may keep it for a phone that is off.
    seconds: int
    signing_key: str

    @property
    def service(self) -> str:
        return service_of(self.subscription.endpoint)


def claim(now: datetime, sending: Counter[str]) -> list[Message]:
    """`sending` counts the messages that this process has on their way to each service."""
    due, busy, claimed = Push.objects.filter(due_at__lte=now), Counter(sending), []
    if not due.exists():
        return []
    due.exclude(subscription__in=Subscription.objects.all()).delete()
    for service in (service for service, count in sending.items() if count >= MOST_TO_ONE_SERVICE):
        due = due.exclude(subscription__endpoint__startswith=f"{service}/")
    for push in due.select_related("notice", "subscription").order_by("due_at")[:MOST_AT_ONCE]:
        service, row = service_of(push.subscription.endpoint), Push.objects.filter(pk=push.pk, tries=push.tries)
        if busy[service] < MOST_TO_ONE_SERVICE and row.update(due_at=now + LEASE, tries=push.tries + 1):
            if message := _message(push, push.notice, push.subscription):
                busy[service] += 1
                claimed.append(message)
            else:
                Push.objects.filter(pk=push.pk).delete()
    return claimed


def _message(push: Push, notice: Notice, subscription: Subscription) -> Message | None:
    _, user = signed_in_to([subscription.session_key]).get(subscription.session_key, (None, None))
    if not (user and user.pk == notice.user_id and service_of(subscription.endpoint)):
        Subscription.objects.filter(pk=subscription.pk).delete()
        return None
    if push.tries > len(RETRIES) or Presence.objects.filter(user=user).exists():
        return None
    (entry,) = entries_for([notice])
    with translation.override(user.language or settings.LANGUAGE_CODE):
        body = {"title": translation.gettext("Basra"), "text": entry.text, "link": entry.link}
    life = timedelta(days=entry.match.days) or timedelta(minutes=15)
    return Message(push.pk, push.tries + 1, subscription, json.dumps(body), int(life.total_seconds()), private_pem())


def record(message: Message, status: int, now: datetime) -> None:
    """`status` is 0 if the service gave no answer."""
    row = Push.objects.filter(pk=message.push_id)
    may_pass = status in (0, HTTPStatus.TOO_MANY_REQUESTS) or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if may_pass and message.tries <= len(RETRIES):
        row.update(due_at=now + RETRIES[message.tries - 1])
        return
    row.delete()
    if status in _DEAD:
        Subscription.objects.filter(pk=message.subscription.pk).delete()
