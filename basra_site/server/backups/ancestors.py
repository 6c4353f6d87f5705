"""The backups that this database has grown from: those taken of it, and the one that it was restored from.

Dates cannot tell. After a trial move to another machine, the database there is newer than a backup and yet knows less.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from .seal import Seal


def file() -> Path:
    """It has the time of each on a line, oldest first."""
    return Path(settings.DATA_DIR, "backups-taken")


def _listed() -> list[str]:
    try:
        return file().read_text(errors="replace").split()
    except OSError:
        return []


def add(sealed: Seal) -> None:
    # A full disk here is no reason to lose a backup on another.
    with suppress(OSError), file().open("a") as listed:
        listed.write(f"{sealed.made}\n")


def include(sealed: Seal | None) -> bool:
    return sealed is not None and sealed.made in _listed()


def after_restoring(sealed: Seal | None) -> str:
    """The file's next text."""
    if not sealed:
        return ""
    listed = _listed()
    earlier = listed[: listed.index(sealed.made)] if sealed.made in listed else []
    return "".join(f"{made}\n" for made in [*earlier, sealed.made])
