"""The server's side of daily backups. The work is done by `basra backup --daily`, in a process of its own."""

import asyncio
import logging
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from typing import IO

from django.conf import settings
from django.utils import timezone

from games.feature import Job
from games.live.database import in_own_thread

from . import daily
from .contents import this_site
from .errors import BackupError, Cause, one_line
from .outcome import Outcome

logger = logging.getLogger(__name__)

# Players who reconnect after a start go first.
FIRST_SECONDS = 5
LOOK_SECONDS = 30
LONGEST_PAUSE_SECONDS = 3600
LONGEST_RUN_SECONDS = 6 * 3600
_COMMAND = ("-P", "-c", "from basra_site.cli import main; main()", "backup", "--daily")


def jobs() -> list[Job]:
    return [Job(LOOK_SECONDS, keep_backing_up)] if settings.DAILY_BACKUPS else []


async def keep_backing_up() -> None:
    pause, site = FIRST_SECONDS, cache(this_site)
    while True:
        await asyncio.sleep(pause)
        try:
            if await in_own_thread(lambda: daily.is_due(site(), timezone.now())):
                await _run_command()
            pause = LOOK_SECONDS
        except BackupError as error:
            pause = min(max(LOOK_SECONDS, 2 * pause), LONGEST_PAUSE_SECONDS)
            logger.error("The daily backup failed, and is tried again in %d seconds: %s", pause, error)
            await asyncio.to_thread(_note, str(error))


async def _run_command() -> None:
    try:
        # Not pipes, which would break if this process were killed.
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            child = await asyncio.to_thread(_spawn, out, err)
            await _wait_for(child)
            said, complaint = _text_of(out), _text_of(err)
    except OSError as error:
        raise BackupError(f"its process could not start ({error.strerror})") from None
    for line in said.splitlines():
        logger.info("%s", line)
    if child.returncode:
        cause = one_line(complaint.rpartition("\n")[2].removeprefix("CommandError: ")) if child.returncode == 1 else ""
        raise BackupError(cause or f"its process ended with status {child.returncode}")


def _spawn(out: IO[bytes], err: IO[bytes]) -> subprocess.Popen[bytes]:
    command, environment = [sys.executable, *_COMMAND], {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(
        command, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True
    )


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace").strip()


async def _wait_for(child: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + LONGEST_RUN_SECONDS
    try:
        while child.poll() is None:
            if time.monotonic() > deadline:
                raise BackupError(f"it had not ended after {LONGEST_RUN_SECONDS // 3600} hours")
            await asyncio.sleep(0.2)
    finally:
        # It removes its unfinished file as it goes. If it has no time to, the next start does.
        child.terminate()


def _note(failure: str) -> None:
    """The command notes its own failures, unless it died or never began."""
    outcome = Outcome.load()
    # The command's line is cut short if it is long.
    beginnings = (one_line(noted)[:100] for noted in (outcome.failure, outcome.failure_to_send))
    if not any(noted and noted in failure for noted in beginnings):
        outcome.failure, outcome.cause = failure, Cause.PROCESS
        outcome.save()
