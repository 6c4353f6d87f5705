"""The bounded pool of processes in which bots think and moves are graded."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from enum import Enum, auto
from typing import Any, TypeVar

from games.bots import readiness

from . import process

T = TypeVar("T")

MOST_JOBS = 2000
# Spawned, since a fork would copy the server's threads' locks and its sockets.
CHILDREN = multiprocessing.get_context("spawn")


class Core(Enum):
    """How things stand with the bots' compiled core, which every search needs."""

    READY = auto()
    PREPARING = auto()
    # numba is not installed, or cannot be imported.
    MISSING = auto()
    # It has failed to compile or to load several times running.
    FAILED = auto()

    @property
    def is_lacking(self) -> bool:
        """Whether there is no use in waiting for it."""
        return self in (Core.MISSING, Core.FAILED)


class Workers:
    def __init__(self, size: int) -> None:
        self.size = size
        self._jobs: set[Future[Any]] = set()
        self._pool: ProcessPoolExecutor | None = None
        self._closed: ProcessPoolExecutor | None = None
        self._first_job: Future[None] = Future()
        self._lock = threading.Lock()
        # Called from any thread, once the job has left the backlog.
        self.after_each_job: list[Callable[[], None]] = []
        # Set while the last try to compile or load the core has failed.
        self.trouble: Core | None = None

    @property
    def backlog(self) -> int:
        """Jobs running or waiting."""
        return len(self._jobs)

    @property
    def core(self) -> Core:
        if not readiness.is_installed():
            return Core.MISSING
        return self.trouble or (Core.READY if readiness.is_compiled() else Core.PREPARING)

    @property
    def is_ready(self) -> bool:
        """Whether a job may search. Ask first: a worker that was sent one too early would compile the core itself."""
        return self.core is Core.READY

    @property
    def is_warm(self) -> bool:
        """Whether a worker is up, so that a job waits only for other jobs."""
        return self._pool is not None and self._first_job.done()

    def restart(self) -> "Future[None]":
        """Start a worker, which loads the core. Those that were running finish their jobs, and end."""
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False)
            self._pool = None
            self._running_pool()
            return self._first_job

    def submit(self, function: Callable[..., T], *arguments: object) -> "Future[T]":
        """Run a Django-free function. If a worker dies, its jobs raise BrokenExecutor and the pool is remade.

        So does a job that finds the queue full.
        """
        if self.backlog >= MOST_JOBS:
            refused: Future[T] = Future()
            refused.set_exception(BrokenExecutor("too many jobs are waiting for the workers"))
            return refused
        with self._lock:
            try:
                job = self._running_pool().submit(process.run, function, *arguments)
            except BrokenExecutor:
                self._pool = None
                job = self._running_pool().submit(process.run, function, *arguments)
        self._jobs.add(job)
        job.add_done_callback(self._job_ended)
        return job

    def _job_ended(self, job: "Future[Any]") -> None:
        self._jobs.discard(job)
        for tell in tuple(self.after_each_job):
            tell()

    def run_if_free(self, function: Callable[..., T], *arguments: object, seconds: float) -> T | None:
        """Wait for a search that matters less than a live bot's; None if the workers are unready, busy or too slow."""
        if not self.is_ready or self.backlog > 2 * self.size:
            return None
        job = self.submit(function, *arguments)
        try:
            return job.result(seconds)
        except (TimeoutError, BrokenExecutor):
            job.cancel()
            return None

    def _running_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # It adds workers as jobs queue, and each takes none until it has loaded the core.
            self._pool = ProcessPoolExecutor(self.size, CHILDREN, initializer=process.start_worker)
            self._first_job = self._pool.submit(process.run, process.load_if_compiled)
        return self._pool

    def close(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False, cancel_futures=True)
                # A pool drops its waiting jobs only while something refers to it.
                self._closed = self._pool
            self._pool = None


def end_children() -> None:
    """Python would wait for them before it exits, and on a busy machine their low priority makes that take minutes."""
    for child in multiprocessing.active_children():
        child.kill()


# One core is left to the server itself.
def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


workers = Workers(max(1, min(8, usable_cores() - 1)))
