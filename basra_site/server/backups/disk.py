"""Room on the disk, and writes that survive a power cut."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from .errors import BackupError, Cause

MB = 1_000_000
# What a backup leaves free for the site, or a tenth of a smaller disk.
RESERVE = 250 * MB


def room_in(folder: Path) -> int:
    usage = shutil.disk_usage(folder)
    return usage.free - min(RESERVE, usage.total // 10)


def need_room(folder: Path, size: int = 0) -> None:
    if (short := size - room_in(folder)) > 0:
        raise BackupError(
            f"the disk of {folder} is too full for a backup; free at least {short // MB + 1} MB", Cause.DISK_FULL
        )


def put_in_place(finished: Path, target: Path) -> None:
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(target)
    # Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
