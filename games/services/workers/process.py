"""What runs first in a child process. It imports no Django, so a child starts quickly and stays small."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from games.bots import readiness

T = TypeVar("T")


def start_worker() -> None:
    join_parent()
    # A worker whose core is broken can still pair a tournament. Its first job tells the server the cause.
    with suppress(Exception):
        load_if_compiled()


def load_if_compiled() -> None:
    """A worker never compiles, since it would keep the compiler's memory for good."""
    if readiness.is_compiled():
        readiness.load_core()


def compile_core(report: Callable[[Exception], None]) -> None:
    """The whole life of the process that compiles."""
    join_parent()
    try:
        run(readiness.load_core)
    except Exception as error:
        report(error)


def run(function: Callable[..., T], *arguments: object) -> T:
    """Errors become plain ones, since the server would import numba in order to unpickle one of numba's."""
    try:
        return function(*arguments)
    except Exception as error:
        if type(error).__module__.partition(".")[0] in ("llvmlite", "numba", "numpy"):
            raise RuntimeError(f"{type(error).__name__}: {error}") from error
        raise


def join_parent() -> None:
    # Ctrl-C reaches the whole process group; the parent ends its children itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        # Tables between people come first.
        os.nice(15)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
