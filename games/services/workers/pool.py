"""The bounded pool of processes in which bots think and moves are graded."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from . import process

T = TypeVar("T")

LEAST_EFFORT = 0.05
MOST_JOBS = 2000


class Workers:
    def __init__(self, size: int) -> None:
        self.size = size
        self._jobs: set[Future[Any]] = set()
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    @property
    def backlog(self) -> int:
        """Jobs running or waiting."""
        return len(self._jobs)

    def effort(self) -> float:
        """The share of its budget that a bot should spend now, so that a queue shortens thought, not play."""
        return max(LEAST_EFFORT, min(1.0, 2 * self.size / (self.backlog + 1)))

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
                job = self._running_pool().submit(function, *arguments)
            except BrokenExecutor:
                self._pool = None
                job = self._running_pool().submit(function, *arguments)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def run_if_free(self, function: Callable[..., T], *arguments: object, seconds: float) -> T | None:
        """Wait for a job that matters less than a live bot; None if the workers are busy, too slow or crashed."""
        if self.backlog > 2 * self.size:
            return None
        job = self.submit(function, *arguments)
        try:
            return job.result(seconds)
        except (TimeoutError, BrokenExecutor):
            job.cancel()
            return None

    def _running_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # Spawned, since a fork would copy the server's threads' locks and its sockets.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self.size, context, initializer=process.prepare)
        return self._pool

    def close(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


# One core is left to the server itself.
workers = Workers(max(1, min(8, (os.cpu_count() or 2) - 1)))
