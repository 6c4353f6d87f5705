"""Runs Django's views on a fixed number of threads, and answers 503 when too many requests are waiting for them.

Django's own ASGI handler starts a thread and opens a database connection for every request, without limit, and
switches threads twice for each middleware.
"""

import asyncio
import io
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import cache, partial
from statistics import median
from typing import Any, TypeVar

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.urls import Resolver404, resolve, set_script_prefix

from basra_site.web import errors, limits, overload, queues, too_long

T = TypeVar("T")

SMALL_BODY_BYTES = 16 * 1024


class Pool:
    """The threads of one queue. Used from the event loop only.

    The loop starts each job, instead of the threads taking the next one themselves. So when the loop has a backlog
    of moves and frames, pages pause and leave the interpreter to it.
    """

    def __init__(self, queue: queues.Queue) -> None:
        self.queue = queue
        self._threads = ThreadPoolExecutor(queue.threads, queue.name)
        self._free_threads = asyncio.Semaphore(queue.threads)
        # The arrival time of each waiting job, oldest first.
        self._waiting: dict[object, float] = {}
        # How long the latest jobs ran. The zeros keep the slow first few after a start from deciding the median.
        self._latest_seconds = deque([0.0] * 21, 21)

    def is_full(self) -> bool:
        """Whether a new job would probably wait too long."""
        queue, waiting, now = self.queue, len(self._waiting), time.monotonic()
        expected_wait = waiting * median(self._latest_seconds) / queue.threads if waiting else 0
        oldest_wait = now - next(iter(self._waiting.values()), now)
        return waiting >= queue.most_waiting or max(expected_wait, 2 * oldest_wait) > queue.longest_wait_seconds

    async def run(self, work: Callable[[], T], client_left: "asyncio.Future[Any]", patient: bool = False) -> T | None:
        """Returns None, without running `work`, if the client has left or the wait for a thread was too long."""
        ticket = object()
        self._waiting[ticket] = time.monotonic()
        try:
            async with asyncio.timeout(None if patient else self.queue.longest_wait_seconds):
                await self._free_threads.acquire()
        except TimeoutError:
            return None
        finally:
            waited = time.monotonic() - self._waiting.pop(ticket)
            queues.request_waited.send((self.queue, waited))
        began = time.monotonic()
        try:
            # An empty context, so that no request inherits another's language.
            return None if client_left.done() else await asyncio.wrap_future(self._threads.submit(Context().run, work))
        finally:
            self._latest_seconds.append(time.monotonic() - began)
            self._free_threads.release()


_pool_of = cache(Pool)


class QueueingHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._bytes_waiting = 0

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        # After the body, the only message that can come is the disconnection.
        client_left = asyncio.ensure_future(receive())
        size = body.seek(0, io.SEEK_END)
        body.seek(0)
        # Small bodies are bounded by the length of the queues.
        counted = size if size > SMALL_BODY_BYTES else 0
        self._bytes_waiting += counted
        response = None
        try:
            request, response = self.create_request(scope, body)
            if request is not None and counted and self._bytes_waiting > limits.WAITING_BYTES:
                overload.note_shed("uploads")
                response = errors.overloaded(request)
            elif request is not None:
                response = await self._answer(request, scope, client_left)
            if response is not None and not client_left.done():
                await self.send_response(response, send)
        finally:
            self._bytes_waiting -= counted
            client_left.cancel()
            body.close()
            if response is not None and response.streaming:
                await asyncio.to_thread(response.close)

    async def _answer(
        self, request: HttpRequest, scope: dict[str, Any], client_left: "asyncio.Future[Any]"
    ) -> HttpResponseBase | None:
        pool = _pool_of(_queue_for(request))
        respond = partial(self._respond, request, scope, pool.queue)
        response = None if pool.is_full() else await pool.run(respond, client_left)
        if response is None and not client_left.done():
            overload.note_shed(pool.queue.name)
            return errors.overloaded(request)
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            response.streaming_content = _streamed(iter(response), pool, client_left, scope.get("wait_for_reader"))
        return response

    def _respond(self, request: HttpRequest, scope: dict[str, Any], queue: queues.Queue) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        if queue in (queues.PASSWORDS, queues.WAITING) and (refusal := too_long.refuse_large_form(request)):
            return refusal
        signals.request_started.send(sender=type(self), scope=scope)
        response = self.get_response(request)
        # Release the thread's database connection. A streamed response must stay open to be read.
        (close_old_connections if response.streaming else response.close)()
        return response


def _queue_for(request: HttpRequest) -> queues.Queue:
    try:
        return queues.queue_for(resolve(request.path_info).func, request)
    except Resolver404:
        return queues.PAGES


async def _streamed(
    chunks: Iterator[bytes],
    pool: Pool,
    client_left: "asyncio.Future[Any]",
    wait_for_reader: Callable[[], Awaitable[None]] | None,
) -> AsyncIterator[bytes]:
    """Each chunk queues for a thread again, so a long download takes turns with other requests.

    A slow reader is waited for here, with no thread or database connection held. Only Daphne needs `wait_for_reader`.
    """

    def next_chunk() -> bytes | None:
        try:
            return next(chunks, None)
        finally:
            close_old_connections()

    while True:
        if wait_for_reader:
            await wait_for_reader()
        if (chunk := await pool.run(next_chunk, client_left, patient=True)) is None:
            return
        yield chunk
