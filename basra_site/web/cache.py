"""The cache, which holds nothing that cannot be lost, such as the counts of the rate limits."""

import logging
import time
from functools import cache
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.5
RETRY_SECONDS = 2


class _Stores:
    def __init__(self, url: str, prefix: str, most_entries: int) -> None:
        timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
        # In a list, because Django splits a string at commas and semicolons, even those in a password.
        self._shared = RedisCache([url], {"KEY_PREFIX": prefix, "OPTIONS": timeouts})
        self._local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": most_entries}})
        self._retry_at = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._retry_at:
            try:
                result = getattr(self._shared, method)(*args, **kwargs)
            except RedisError as error:
                if not self._retry_at:
                    logger.warning("Redis does not answer (%s); each process counts rates alone.", type(error).__name__)
                self._retry_at = time.monotonic() + RETRY_SECONDS
            else:
                self._retry_at = 0.0
                return result
        return getattr(self._local, method)(*args, **kwargs)


# Django makes a backend for each request under ASGI. Sharing the stores saves a new Redis connection each time.
_stores = cache(_Stores)


def _forward(method: str) -> Any:
    return lambda self, *args, **kwargs: self._stores.call(method, *args, **kwargs)


class SharedCache(BaseCache):
    """Redis while it answers, and this process's memory while it does not."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._stores = _stores(url, self.key_prefix, params["OPTIONS"]["MAX_ENTRIES"])

    add = _forward("add")
    get = _forward("get")
    set = _forward("set")
    incr = _forward("incr")
    decr = _forward("decr")
    touch = _forward("touch")
    delete = _forward("delete")
    clear = _forward("clear")
