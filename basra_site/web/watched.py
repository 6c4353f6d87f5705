"""Pages that many people watch. A process reads one once for all its viewers, and draws only what has changed.

`Watched` holds the facts that are the same for everyone. `piece` draws a part once for the same facts. Who may see
what is never kept: each request works that out, and picks among the parts.
"""

import re
import secrets
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar, cast

from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import engines
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

Subject = TypeVar("Subject")
Facts = TypeVar("Facts")
T = TypeVar("T")
Arguments = ParamSpec("Arguments")

MOST_PAGES, MOST_DRAWINGS, MOST_PIECES = 200, 200, 8192
FORGOTTEN_AFTER = timedelta(minutes=5)
# Stands for `{% csrf_token %}` in what viewers share. Users' text is escaped, so it cannot hold this.
TOKEN_PLACE = SafeString("<csrf-token>")

_PEOPLE = "watched:people"
_SHOWN_OF_PEOPLE = {"username", "guest_name", "is_active", "shows_online"}


class Reading(Generic[Facts]):
    """One state of a page, and what has been drawn from it."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._drawn: dict[Hashable, Any] = {}
        self._lock = threading.Lock()

    def drawn(self, draw: Callable[..., T], *point_of_view: Hashable) -> T:
        """`draw(facts, *point_of_view)`, once in each language."""
        key = draw, point_of_view, get_language()
        with self._lock:
            if key not in self._drawn:
                if len(self._drawn) >= MOST_DRAWINGS:
                    self._drawn.clear()
                self._drawn[key] = draw(self.facts, *point_of_view)
            return cast(T, self._drawn[key])


@dataclass
class _Page(Generic[Facts]):
    read_at: datetime
    stamp: Hashable = None
    reading: Reading[Facts] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class Watched(Generic[Subject, Facts]):
    """One kind of page. Its facts are read again when their subject's version or anyone's name has changed, and in
    any case after `kept_seconds`, which covers whatever has no version. Each language has its own, since the names
    of guests and deleted accounts are translated."""

    def __init__(self, read: Callable[[Subject], Facts], kept_seconds: float) -> None:
        self._read, self._kept = read, timedelta(seconds=kept_seconds)
        self._pages: dict[str, _Page[Facts]] = {}
        self._lock = threading.Lock()

    def reading(self, subject: Subject, code: str, version: Hashable, *, afresh: bool = False) -> Reading[Facts]:
        # Taken before the facts are, so that a change made meanwhile is noticed by the next viewer.
        stamp, page = (version, cache.get(_PEOPLE)), self._page(f"{code} {get_language()}")
        with page.lock:
            now = timezone.now()
            if afresh or not page.reading or page.stamp != stamp or not page.read_at <= now < page.read_at + self._kept:
                facts = self._read(subject)
                if not page.reading or page.reading.facts != facts:
                    page.reading = Reading(facts)
                page.stamp, page.read_at = stamp, now
            return page.reading

    def _page(self, key: str) -> _Page[Facts]:
        now = timezone.now()
        with self._lock:
            page = self._pages.pop(key, None) or _Page(now)
            # The one that was asked for longest ago is first.
            while oldest := next(iter(self._pages), None):
                if len(self._pages) < MOST_PAGES and now - self._pages[oldest].read_at < FORGOTTEN_AFTER:
                    break
                del self._pages[oldest]
            self._pages[key] = page
            return page


@receiver(post_save, sender=settings.AUTH_USER_MODEL)
def _notice_new_names(created: bool, update_fields: frozenset[str] | None, **kwargs: Any) -> None:
    """Processes share the cache, so all of them read their pages again."""
    if not created and (update_fields is None or update_fields & _SHOWN_OF_PEOPLE):
        transaction.on_commit(lambda: cache.set(_PEOPLE, secrets.token_hex(8), None))


def piece(draw: Callable[Arguments, T]) -> Callable[Arguments, T]:
    """Draw once in each language for the same arguments, which must hold all that is shown."""

    @lru_cache(maxsize=MOST_PIECES)
    def in_language(language: str, *arguments: Any, **named: Any) -> T:
        return draw(*arguments, **named)

    @wraps(draw)
    def once(*arguments: Arguments.args, **named: Arguments.kwargs) -> T:
        return in_language(get_language(), *arguments, **cast(dict[str, Any], named))

    return once


def with_tokens(request: HttpRequest, html: str) -> SafeString:
    """Give each form the viewer's own token."""
    return SafeString(re.sub(TOKEN_PLACE, lambda _: _token().render(_token_context(request)), html))


def _token_context(request: HttpRequest) -> dict[str, Any]:
    return {"csrf_token": get_token(request), "user": request.user}


@lru_cache(maxsize=1)
def _token() -> Any:
    return engines["django"].from_string("{% csrf_token %}")
