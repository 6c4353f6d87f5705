"""Sends pushes, each on a thread of its own and outside any transaction."""

import asyncio
import logging
import threading
from collections import Counter
from concurrent.futures import Future
from datetime import timedelta
from http import HTTPStatus

from django.utils import timezone
from django.utils.http import parse_http_date_safe

from games.extension import in_database, spawn

from . import keys, queue

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10

_sending: Counter[str] = Counter()


def _retry_after(header: str) -> timedelta:
    """It is a number of seconds, or a date."""
    if header.isascii() and header.isdecimal():
        return timedelta(seconds=int(header[:9]))
    until = parse_http_date_safe(header)
    return timedelta(seconds=max(0, until - timezone.now().timestamp()) if until else 0)


def send(message: queue.Message) -> queue.Answer:
    # These are slow to import, and many sites never push.
    import requests
    from pywebpush import WebPusher

    browser = message.subscription
    address = {"endpoint": browser.endpoint, "keys": {"p256dh": browser.p256dh, "auth": browser.auth}}
    headers = {"Authorization": message.authorization, "Topic": message.topic, "Urgency": "high"}
    with requests.Session() as session:
        # A redirect could lead anywhere.
        session.max_redirects = 0
        try:
            response = WebPusher(address, requests_session=session).send(
                message.body, headers, ttl=int(message.life.total_seconds()), timeout=TIMEOUT_SECONDS
            )
        except requests.RequestException as error:
            logger.info("A push to %s got no answer (%s).", message.service, type(error).__name__)
            return queue.Answer(0)
    status = response.status_code
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        logger.warning(
            "%s refused this site's signed token (%d): %r. Check the server's clock, and that BASRA_CONTACT is a real"
            " address; the token gave %s.",
            *(message.service, status, response.text[:200], keys.sender()),
        )
    elif not response.ok:
        logger.info("A push to %s failed (%d).", message.service, status)
    return queue.Answer(status, _retry_after(response.headers.get("Retry-After", "").strip()))


async def _deliver(message: queue.Message) -> None:
    answer: Future[queue.Answer] = Future()

    def run() -> None:
        try:
            answer.set_result(send(message))
        except Exception as error:
            answer.set_exception(error)

    # A daemon, so that a service that hangs cannot hold up a shutdown as a pool's thread would.
    answer.set_running_or_notify_cancel()
    threading.Thread(target=run, name="push", daemon=True).start()
    try:
        answered = await asyncio.wrap_future(answer)
    finally:
        _sending[message.service] -= 1
    await in_database(queue.record, message, answered, timezone.now())


async def send_what_is_due() -> None:
    for message in await in_database(queue.claim, timezone.now(), +_sending):
        _sending[message.service] += 1
        spawn(_deliver(message))
