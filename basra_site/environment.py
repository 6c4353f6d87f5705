"""Reading settings from the environment. A bad value stops start-up with its cause and its mend."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_SWITCH = {"on": True, "off": False}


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
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        # Reading the port is what checks it.
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(f"{name} is not an address that Basra can use; it looks like {example}.")
    return parts


def public_url() -> SplitResult | None:
    parts = url("BASRA_PUBLIC_URL", ("http", "https"), "https://basra.example")
    if parts and (not parts.hostname or parts.path.strip("/") or parts.query):
        raise ImproperlyConfigured("BASRA_PUBLIC_URL needs a host and no path, like https://basra.example.")
    return parts


def data_dir() -> Path:
    folder = Path(text("BASRA_DATA_DIR") or user_data_path("basra", appauthor=False)).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    if given := text("BASRA_SECRET_KEY"):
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
    schemes = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "basra.sqlite3")}
    if url("DATABASE_URL", schemes, "postgres://user:password@host/basra"):
        config = environ.Env.db_url_config(text("DATABASE_URL"))
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"].endswith("sqlite3"):
        # FULL makes a commit survive a power cut. IMMEDIATE makes writers queue instead of failing to upgrade.
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        options.update(transaction_mode="IMMEDIATE", timeout=10)
    else:
        options["pool"] = {"min_size": 2, "max_size": 20, "timeout": 5}
        config["CONN_HEALTH_CHECKS"] = True
    return config
