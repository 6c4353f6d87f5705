"""Progress on standard error: a bar on a terminal, an occasional plain line otherwise, and nothing for short work."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING, TextIO, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")

QUIET_SECONDS = 2.0
LINE_SECONDS = 10.0
_FRAME_SECONDS = 0.1


class Work:
    """How far some work has come. Set `label`, `total` and `done` at any time: a thread shows them."""

    def __init__(self, label: str, total: int | None, unit: str, stream: TextIO) -> None:
        self.label, self.total, self.done = label, total, 0
        self._unit, self._stream = unit, stream
        self._began = time.monotonic()
        self._ended = threading.Event()
        self._screen = threading.Lock()
        self._bar: Progress | None = None

    def advance(self, amount: int = 1) -> None:
        self.done += amount

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Takes the bar off the screen, so that whole lines can be written."""
        with self._screen:
            if self._bar:
                self._bar.stop()
                self._bar = None
            yield

    def _show(self) -> None:
        if self._ended.wait(QUIET_SECONDS):
            return
        show, pause = (self._draw, _FRAME_SECONDS) if self._stream.isatty() else (self._write, LINE_SECONDS)
        # A reader that has gone is no reason to stop the work.
        with suppress(OSError):
            while True:
                with self._screen:
                    show()
                if self._ended.wait(pause):
                    return

    def _figures(self) -> str:
        count = f"{self.done:,} of {self.total:,}" if self.total else f"{self.done:,}"
        elapsed = timedelta(seconds=int(time.monotonic() - self._began))
        return f"{f'{count} {self._unit}'.rstrip()}, {elapsed}" if self.total or self.done else str(elapsed)

    def _write(self) -> None:
        print(f"{self.label}: {self._figures()}", file=self._stream, flush=True)

    def _draw(self) -> None:
        if not self._bar:
            self._bar = _new_bar(self._stream)
        task = self._bar.task_ids[0]
        self._bar.update(task, description=self.label, total=self.total, completed=self.done, figures=self._figures())
        self._bar.start()
        self._bar.refresh()


def _new_bar(stream: TextIO) -> "Progress":
    # Imported late, since most starts of the server never draw one.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    bar = Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[figures]}", markup=False),
        console=Console(file=stream),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=None, figures="")
    return bar


@contextmanager
def progress(label: str, total: int | None = None, unit: str = "") -> Iterator[Work]:
    """Shows that time passes even if the work never advances, as during one long call."""
    work = Work(label, total, unit, sys.stderr)
    display = threading.Thread(target=work._show, name="progress", daemon=True)
    display.start()
    try:
        yield work
    finally:
        work._ended.set()
        display.join()
        with work.paused():
            pass


def track(items: Iterable[Item], label: str, total: int | None = None, unit: str = "") -> Iterator[Item]:
    with progress(label, len(items) if isinstance(items, Sized) else total, unit) as work:
        for item in items:
            yield item
            work.advance()
