"""Sends pushes, each on a thread of its own and outside any transaction."""

import asyncio
import logging
import threading
from collections import Counter
from concurrent.futures import Future

from django.conf import settings
from django.utils import timezone

from games.extension import in_database, spawn

from . import queue

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10

_sending: Counter[str] = Counter()


def _sender() -> str:
    """Push services ask whom they can contact. The library takes no address with a port."""
    return (
        settings.PUBLIC_URL
        if settings.BEHIND_TLS and settings.PUBLIC_URL.count(":") == 1
        else "mailto:basra@example.org"
    )


def send(message: queue.Message) -> int:
    """The service's status, or 0 if it gave none."""
    # These are slow to import, and many sites never push.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    browser = message.subscription
    with requests.Session() as session:
        # A redirect could lead anywhere.
        session.max_redirects = 0
        try:
            response = webpush(
                {"endpoint": browser.endpoint, "keys": {"p256dh": browser.p256dh, "auth": browser.auth}},
                message.body,
                Vapid.from_pem(message.signing_key.encode()),
                {"sub": _sender()},
                timeout=TIMEOUT_SECONDS,
                ttl=message.seconds,
                headers={"Urgency": "high"},
                requests_session=session,
            )
        except WebPushException as refusal:
            response = refusal.response
        except requests.RequestException:
            response = None
    return 0 if response is None else int(response.status_code)


async def _deliver(message: queue.Message) -> None:
    answer: Future[int] = Future()

    def run() -> None:
        try:
            answer.set_result(send(message))
        except Exception as error:
            answer.set_exception(error)

    # A daemon, so that a service that hangs cannot hold up a shutdown as a pool's thread would.
    answer.set_running_or_notify_cancel()
    threading.Thread(target=run, name="push", daemon=True).start()
    try:
        status = await asyncio.wrap_future(answer)
    finally:
        _sending[message.service] -= 1
    if not 200 <= status < 300:
        logger.info("A push to %s failed (%s).", message.service, status or "no answer")
    await in_database(queue.record, message, status, timezone.now())


async def send_what_is_due() -> None:
    for message in await in_database(queue.claim, timezone.now(), +_sending):
        _sending[message.service] += 1
        spawn(_deliver(message))
