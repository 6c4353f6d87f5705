"""Sends backups to BASRA_BACKUP_REMOTE, with rclone."""

import re
import shutil
import subprocess

from django.conf import settings

from basra_site.web.progress import progress

from .errors import BackupError, Cause, one_line

# The server tries again later, so rclone need not.
_OPTIONS = ("--quiet", "--ask-password=false", "--retries=1", "--low-level-retries=3", "--files-from-raw=-")
_LOG_TIME = re.compile(r"^[\d/]+ [\d:]+ ")


def send(newest: str, older: list[str]) -> None:
    """Reads the newest back, since many kinds of storage give no checksum. Older ones go only if they are missing."""
    ends = str(settings.BACKUP_DIR), settings.BACKUP_REMOTE
    with progress(f"Sending to {settings.BACKUP_REMOTE}"):
        _rclone([newest], "copy", "--ignore-times", *ends)
        _rclone([newest], "check", "--download", "--one-way", *ends)
        _rclone(older, "copy", "--size-only", *ends)


def delete(names: list[str]) -> None:
    _rclone(names, "delete", settings.BACKUP_REMOTE)


def _rclone(names: list[str], *arguments: str) -> None:
    """It touches only the files that are named."""
    if not names:
        return
    if not (program := shutil.which("rclone")):
        raise BackupError("rclone is not installed (Debian has it in rclone)", Cause.NO_PROGRAM)
    command = [program, *arguments, *_OPTIONS]
    done = subprocess.run(command, input="\n".join(names), capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = done.stderr.strip().rpartition("\n")[2]
        raise BackupError(f"rclone: {one_line(_LOG_TIME.sub('', last)) or f'status {done.returncode}'}", Cause.STORAGE)
