"""Checks that run before the server starts. Each error names its cause and how to fix it."""

import sys
from contextlib import suppress
from functools import cache

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection, connections

from basra_site.web.command import unusable_database
from games.services.clocks.outages import server_starting

from .process_locks import claim

# A short reconnect_timeout keeps the pool from backing off for minutes after an outage.
POOL = {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 2}
# A process that freezes inside a transaction must not keep a match locked against the others.
SESSION_OPTIONS = "-c idle_in_transaction_session_timeout=5s -c lock_timeout=10s"


@cache
def prepare() -> None:
    _check_redis()
    try:
        # Before the database is opened, or a restore could replace the file under this connection.
        with connection.wrap_database_errors:
            claim()
        connection.ensure_connection()
        call_command("migrate", verbosity=0, interactive=False, starting=True)
    except Error as error:
        raise unusable_database(error) from None
    finally:
        connections.close_all()
    if connection.vendor == "postgresql":
        options = connections.settings["default"]["OPTIONS"]
        options.update(pool=POOL, options=f"{SESSION_OPTIONS} {options.get('options', '')}")
    _allow_many_sockets()
    server_starting.send(None)


def _check_redis() -> None:
    if not settings.REDIS_URL:
        return
    import redis

    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3) as client:
            client.ping()
    except (redis.RedisError, TypeError, ValueError) as error:
        raise ImproperlyConfigured(f"Redis cannot be used ({error}); start it, or correct REDIS_URL.") from None


def _allow_many_sockets() -> None:
    """Raise the limit on open files. The usual 1,024 would cap the number of players."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, 65_536):
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard % 2**63)), hard))
