"""The stamps of all that the last clean audit saw. They are in a file, since the audit only reads the database."""

import os
from array import array
from pathlib import Path

from django.conf import settings


def path() -> Path:
    return Path(settings.DATA_DIR, "audited")


def load() -> set[int]:
    """Without them, everything is new."""
    try:
        return set(array("Q", path().read_bytes()))
    except (OSError, ValueError):
        return set()


def save(stamps: set[int]) -> None:
    unfinished = path().with_suffix(f".{os.getpid()}")
    try:
        unfinished.write_bytes(array("Q", stamps).tobytes())
        unfinished.replace(path())
    finally:
        unfinished.unlink(missing_ok=True)
