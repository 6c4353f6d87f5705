"""Sharing the audit's jobs among processes."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager

from django.db import connection

from basra_site.web.dates import site_zone
from games.services.audit.each import Finding
from games.services.workers.pool import CHILDREN, usable_cores

from . import worker
from .jobs import Job, do

# A process takes about as long to start as half this many things take to check.
CHECKS_A_PROCESS = 500
# Each has a connection, and PostgreSQL allows 100, most of which a running site may need.
MOST_ON_POSTGRES = 16


def processes_for(jobs: Sequence[Job]) -> int:
    cores = usable_cores()
    most = min(cores, MOST_ON_POSTGRES) if connection.vendor == "postgresql" else cores
    return max(1, min(most, sum(job.size for job in jobs) // CHECKS_A_PROCESS))


def results_of(jobs: Sequence[Job], processes: int) -> Generator[list[Finding], None, None]:
    """In the jobs' order. Closing it ends the processes."""
    # No other process would see what a transaction has written.
    if processes == 1 or connection.in_atomic_block:
        yield from map(do, jobs)
        return
    others = set(multiprocessing.active_children())
    waiting = deque[Future[list[Finding]]]()
    with ProcessPoolExecutor(processes, CHILDREN, worker.start, (connection.settings_dict,)) as pool:
        try:
            for job in jobs:
                with _ctrl_c_held():
                    waiting.append(pool.submit(worker.do, job.part, job.ids, site_zone()))
                if len(waiting) > 8 * processes:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that is cut off as it starts would print a traceback.

    It inherits the mask, which holds Ctrl-C until it can ignore it. The mask covers only this thread, and Python raises
    here whichever thread gets the signal, so the handler is replaced too.
    """
    pressed: list[int] = []
    with ExitStack() as afterwards:
        usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
        afterwards.callback(signal.signal, signal.SIGINT, usual)
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            afterwards.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    if pressed:
        signal.raise_signal(signal.SIGINT)
