"""The queues in which requests wait for a thread, and how a view picks one.

Each queue has its own threads, so a rush of one kind of request does not hold up the others.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.http import HttpRequest

from .hooks import Hook

View = TypeVar("View", bound=Callable[..., Any])


class Queue(NamedTuple):
    name: str
    threads: int
    # Past either of these, a request gets 503.
    most_waiting: int
    longest_wait_seconds: float


# Python runs one thread at a time, so more threads would serve no more pages, and would slow live moves.
PAGES = Queue("pages", 3, 1000, 16)
COSTLY = Queue("costly pages", 2, 300, 16)
# What a page that a crowd has open asks for again. It is quick, but they all ask together.
WATCHED = Queue("watched pages", 1, 1000, 16)
# Each hash holds 19 MB.
PASSWORDS = Queue("password checks", 2, 500, 45)
# These wait for a worker process or a mail server, and use little CPU.
WAITING = Queue("hints, tries and mails", 4, 50, 10)
# One at a time, so that drawing never has more than one core.
PICTURES = Queue("pictures", 1, 50, 5)
HEALTH = Queue("health checks", 1, 100, 5)

# Sent with how many seconds each request waited for a thread, on the event loop.
request_waited = Hook[tuple[Queue, float]]()


def served_by(queue: Queue, when: Callable[[HttpRequest], bool] = lambda request: True) -> Callable[[View], View]:
    """Marks a view. `when` runs on the event loop, so it may look only at the method, the address and the headers."""

    def mark(view: View) -> View:
        view.queues = [(queue, when), *getattr(view, "queues", ())]  # type: ignore[attr-defined]
        return view

    return mark


def is_post(request: HttpRequest) -> bool:
    return request.method == "POST"


checks_passwords = served_by(PASSWORDS, is_post)


def queue_for(view: Callable[..., Any], request: HttpRequest) -> Queue:
    return next((queue for queue, when in getattr(view, "queues", ()) if when(request)), PAGES)
