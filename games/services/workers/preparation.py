"""Gets the bots' core ready behind a server that is already serving."""

import asyncio
import logging
import time
from itertools import count

from games.bots import readiness

from . import process
from .pool import CHILDREN, Core, workers

logger = logging.getLogger(__name__)

# The seconds until the next try, after each failure in a row. A try can take a minute of CPU.
RETRIES = (1, 10, 600, 3600)
# After this many, nothing waits for the core any longer.
MOST_FAILURES = 3
LOOK_SECONDS = 1
WITHOUT_CORE = "People's matches and the easy and medium bots work."


async def keep_core_ready() -> None:
    """It returns if the cache is deleted, to be run again."""
    if not readiness.is_installed():
        logger.warning("%s %s", readiness.CoreMissingError(), WITHOUT_CORE)
        await asyncio.Event().wait()
    for failures in count(1):
        try:
            await _prepare()
            break
        except Exception as error:
            await asyncio.sleep(_note_failure(error, failures))
    workers.trouble = None
    while readiness.is_compiled():
        await asyncio.sleep(LOOK_SECONDS)


async def _prepare() -> None:
    began = time.monotonic()
    if not readiness.is_compiled():
        # So that no search goes to a worker that started before there was a core.
        workers.trouble = workers.trouble or Core.PREPARING
        logger.info(
            "Compiling the bots into %s. It takes about a minute, this once. Pages are served meanwhile; the hard and"
            " expert bots, hints and analyses wait.",
            readiness.cache_folder(),
        )
        await _compile()
    await asyncio.wrap_future(workers.restart())
    logger.info("The bots are ready, after %.0f s.", time.monotonic() - began)


async def _compile() -> None:
    """In a process of its own, which gives the compiler's memory back when it ends."""
    errors, report = CHILDREN.Pipe(duplex=False)
    compiler = CHILDREN.Process(target=process.compile_core, args=(report.send,), daemon=True)
    with errors, report:
        compiler.start()
        try:
            while compiler.is_alive() and not errors.poll():
                await asyncio.sleep(LOOK_SECONDS / 10)
            if errors.poll():
                raise errors.recv()
        finally:
            compiler.kill()
            compiler.join()
    if not readiness.is_compiled():
        raise RuntimeError(f"the compiler ended with code {compiler.exitcode}; -9 usually means too little memory")


def _note_failure(error: Exception, failures: int) -> int:
    """Gives the seconds until the next try."""
    cause = f"{type(error).__name__}: {' '.join(str(error).split())[:300]}"
    if isinstance(error, ImportError | readiness.CoreMissingError):
        workers.trouble = Core.MISSING
        logger.warning(
            "numba cannot be imported (%s), so there are no hard or expert bots, hints or analyses. %s",
            cause,
            WITHOUT_CORE,
        )
        return RETRIES[-1]
    wait = RETRIES[min(failures, len(RETRIES)) - 1]
    if failures < MOST_FAILURES:
        workers.trouble = Core.PREPARING
        logger.warning("The bots could not get ready (%s). The next try is in %d s.", cause, wait)
    else:
        workers.trouble = Core.FAILED
        logger.error(
            "The bots could not get ready (%s), so there are no hard or expert bots, hints or analyses. %s The next try"
            " is in %d s. If the cache is damaged, delete %s.",
            *(cause, WITHOUT_CORE, wait, readiness.cache_folder()),
        )
    return wait
