"""PostgreSQL and Redis on this server."""

from contextlib import ExitStack

from .machine import USER, install_packages, run, say
from .settings import Settings

DATABASE_URL = f"postgres:///{USER}"
REDIS_URL = "redis://127.0.0.1:6379/0"
# Room for the pages' pool of 10, the 12 threads of sockets and clocks, and the process's lock.
CONNECTIONS_A_PROCESS = 25
# For backups, audits and the operator.
SPARE_CONNECTIONS = 25


def _sql(statement: str) -> str:
    return run("runuser", "-u", "postgres", "--", "psql", "--no-psqlrc", "-Atq", "-c", statement)


def set_up(undo: ExitStack, settings: Settings, processes: int) -> Settings:
    """Gives the settings that use them. Servers that the settings name already are left alone."""
    if not settings.get("REDIS_URL"):
        install_packages("redis-server")
        run("systemctl", "enable", "--now", "redis-server")
        settings = settings.changed(REDIS_URL=REDIS_URL)
    if not settings.is_on_postgres:
        install_packages("postgresql")
        run("systemctl", "enable", "--now", "postgresql")
        if create_database():
            undo.callback(_sql, f"DROP DATABASE {USER} WITH (FORCE)")
        settings = settings.changed(DATABASE_URL=DATABASE_URL)
    if settings.get("DATABASE_URL") == DATABASE_URL:
        # An upgrade tries the new version in one more process.
        _allow_connections(CONNECTIONS_A_PROCESS * (processes + 1) + SPARE_CONNECTIONS)
    return settings


def create_database() -> bool:
    """Says whether it was missing."""
    if not _sql(f"SELECT 1 FROM pg_roles WHERE rolname = '{USER}'"):
        _sql(f"CREATE ROLE {USER} LOGIN")
    if is_missing := not _sql(f"SELECT 1 FROM pg_database WHERE datname = '{USER}'"):
        _sql(f"CREATE DATABASE {USER} OWNER {USER} ENCODING 'UTF8' TEMPLATE template0")
    return is_missing


def _allow_connections(wanted: int) -> None:
    if int(_sql("SHOW max_connections")) < wanted:
        say(f"Restarting PostgreSQL to allow {wanted} connections.")
        _sql(f"ALTER SYSTEM SET max_connections = {wanted}")
        run("systemctl", "restart", "postgresql")
