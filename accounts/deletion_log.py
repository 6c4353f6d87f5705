"""A file beside the database that lists deleted accounts, so that a restore can erase them even if that is lost."""

import logging
from datetime import datetime
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)


def _file() -> Path:
    return Path(settings.DATA_DIR, "deleted-accounts")


def entry(user_id: int, joined: datetime) -> str:
    """It names nobody. The time tells the account from another site's with the same id."""
    return f"{user_id}@{joined.timestamp():.6f}"


def add(user_id: int, joined: datetime) -> None:
    try:
        with _file().open("a") as file:
            # The break comes first, in case a power cut left half a line.
            file.write(f"\n{entry(user_id, joined)}")
    except OSError as error:
        logger.warning("The deletion of account %s could not be noted in %s (%s).", user_id, _file(), error.strerror)


def entries() -> set[str]:
    try:
        return set(_file().read_text(errors="replace").split())
    except FileNotFoundError:
        return set()
