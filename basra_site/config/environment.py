"""Reads settings from the environment. A bad value stops start-up with its cause and how to fix it."""

import re
import secrets
from datetime import UTC, time, tzinfo
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, urlsplit
from zoneinfo import ZoneInfo

import environ
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import EmailValidator, URLValidator
from filelock import FileLock
from platformdirs import user_data_path

from games.engine.own_rules import may_change
from games.engine.presets import DEFAULT_PRESET, PRESETS

_SWITCH = {"on": True, "off": False}
SHORTEST_KEY = 32
_POSTGRES_SCHEMES = ("postgres", "postgresql", "psql", "pgsql")
_POSTGRES_EXAMPLE = "postgres://user:password@host/basra"


def text(name: str) -> str:
    return str(environ.Env.ENVIRON.get(name, "")).strip()


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} is {value!r}; set it to on or off.")
    return _SWITCH.get(value, default)


def number(name: str, default: float, lowest: float, highest: float) -> float:
    try:
        value = float(text(name) or default)
    except ValueError:
        value = float("nan")
    if not lowest <= value <= highest:
        raise ImproperlyConfigured(f"{name} is {text(name)!r}; set it to a number from {lowest} to {highest}.")
    return value


def url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    return _split(name, text(name), schemes, example) if text(name) else None


def _split(name: str, address: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    try:
        parts = urlsplit(address)
        # `port` raises ValueError if it is not a valid number.
        valid = parts.scheme in schemes and parts.port != 0 and not _splits_password(parts)
    except ValueError:
        valid = False
    if not valid:
        # The value is not repeated, since it may hold a password.
        advice = " In a password, percent-encode / ? # [ ] and %." if "@" in address else ""
        raise ImproperlyConfigured(f"{name} is not an address that Basra can use; it looks like {example}.{advice}")
    return parts


def _splits_password(parts: SplitResult) -> bool:
    """A bare /, ? or # in a password ends the host early, and leaves the password's @ in a later part."""
    option_names = [name for name, _ in parse_qsl(parts.query, keep_blank_values=True)]
    return bool(parts.netloc) and "@" in "".join([parts.path, parts.fragment, *option_names])


def public_url() -> SplitResult | None:
    parts = url("BASRA_PUBLIC_URL", ("http", "https"), "https://basra.example")
    if not parts:
        return None
    if not parts.hostname or parts.path.strip("/") or parts.query or "@" in parts.netloc:
        raise ImproperlyConfigured("BASRA_PUBLIC_URL needs a host and no path, like https://basra.example.")
    # Normalised to the form that browsers send in the Origin header.
    try:
        netloc = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
        host, colon, port = netloc.partition(":")
        return parts._replace(netloc=host.encode("idna").decode() + colon + port)
    except UnicodeError:
        raise ImproperlyConfigured("BASRA_PUBLIC_URL has no valid host; it looks like https://basra.example.") from None


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in text(name).replace(",", " ").split()]
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is {text(name)!r}; list addresses or networks, like 127.0.0.1,10.0.0.0/8."
        ) from None


def time_zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(text(name)) if text(name) else UTC
    except (KeyError, OSError, ValueError):
        raise ImproperlyConfigured(f"{name} is {text(name)!r}; set it to a time zone, like Africa/Cairo.") from None


def hour(name: str, default: str) -> time | None:
    """A time of day, or None for `off`."""
    value = text(name).lower() or default
    if value == "off":
        return None
    if not (parts := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", value)):
        raise ImproperlyConfigured(f"{name} is {text(name)!r}; set it to a time from 00:00 to 23:59, or to off.")
    return time(int(parts[1]), int(parts[2]))


def preset(name: str) -> str:
    """The name of a preset that scores by points."""
    allowed = [one.name for one in PRESETS.values() if may_change(one)]
    value = text(name).lower() or DEFAULT_PRESET.name
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} is {text(name)!r}; set it to one of {', '.join(allowed)}.")
    return value


def contact() -> str:
    """The operator's address as a link: mailto, http or https. Empty if there is none."""
    address = text("BASRA_CONTACT").removeprefix("mailto:")
    is_page = "://" in address
    try:
        if address:
            (URLValidator(["http", "https"]) if is_page else EmailValidator())(address)
    except ValidationError:
        raise ImproperlyConfigured(
            f"BASRA_CONTACT is {address!r}; set it to an e-mail address, or a page like https://club.example/contact."
        ) from None
    return address if is_page or not address else f"mailto:{address}"


def _need_cluster_extra(name: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ImproperlyConfigured(
            f"{name} needs packages that are not installed; in Basra's folder, run pip install '.[cluster]'."
        )


def redis_url() -> str:
    if url("REDIS_URL", ("redis", "rediss", "unix"), "redis://127.0.0.1:6379/0"):
        _need_cluster_extra("REDIS_URL", "redis")
    return text("REDIS_URL")


def path(name: str, default: Path) -> Path:
    return Path(text(name) or default).expanduser().absolute()


def rclone_remote(name: str) -> str:
    """Only a remote that has a name: a bare path is on this machine, and a connection string may hold a password."""
    if text(name) and not re.fullmatch(r"\w[\w.+@ -]*:(?!//).*", text(name)):
        raise ImproperlyConfigured(f"{name} must be a remote from rclone config and a folder, like offsite:basra.")
    return text(name)


def data_dir() -> Path:
    folder = path("BASRA_DATA_DIR", default=user_data_path("basra", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    if given := text("BASRA_SECRET_KEY"):
        if len(given) < SHORTEST_KEY:
            raise ImproperlyConfigured(
                f"BASRA_SECRET_KEY needs at least {SHORTEST_KEY} characters; make one with openssl rand -hex 32."
            )
        return given
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.read_text().strip():
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error) from None


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({error.strerror}); set BASRA_DATA_DIR to a writable folder."
    )


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"NAME": str(folder / "basra.sqlite3")}
    if parts := url("DATABASE_URL", (*_POSTGRES_SCHEMES, "sqlite"), _POSTGRES_EXAMPLE):
        if parts.scheme != "sqlite":
            return postgres("DATABASE_URL", text("DATABASE_URL"))
        config = environ.Env.db_url_config(text("DATABASE_URL"))
    options = config.setdefault("OPTIONS", {})
    if config["NAME"] == ":memory:":
        raise ImproperlyConfigured("DATABASE_URL names no file; it looks like sqlite:////var/lib/basra/site.db.")
    # synchronous=FULL makes a commit survive a power cut; macOS also needs fullfsync for that.
    # IMMEDIATE takes the write lock when a transaction begins, so writers wait instead of failing midway.
    options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
    # The log grows while a backup or an audit reads, and would otherwise keep its largest size.
    options["init_command"] += f"; PRAGMA journal_size_limit={16 * 1024 * 1024}"
    options.update(transaction_mode="IMMEDIATE", timeout=10)
    # The threads are few and long-lived, so each keeps its connection.
    config.update(ENGINE="basra_site.server.patches.sqlite3", CONN_MAX_AGE=None)
    return config


def postgres(name: str, address: str) -> dict[str, Any]:
    """Django's settings for the database at this address. Errors call the address `name`."""
    _split(name, address, _POSTGRES_SCHEMES, _POSTGRES_EXAMPLE)
    _need_cluster_extra(name, "psycopg", "psycopg_pool")
    config: dict[str, Any] = environ.Env.db_url_config(address)
    if not config.get("NAME"):
        raise ImproperlyConfigured(f"{name} names no database; it looks like postgres://user@host/basra.")
    # Without these, a connection to a dead host hangs for hours. `server.startup` adds the pool.
    patience = {"connect_timeout": 3, "keepalives_idle": 10, "tcp_user_timeout": 10_000}
    return config | {"OPTIONS": patience | config.get("OPTIONS", {}), "CONN_HEALTH_CHECKS": True}
