"""Lets sockets that ask the database the same question at once share one job, and so one set of queries.

Without it, 2,000 sockets that connect together wait five times as long for their tables.
"""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from django.db import InterfaceError, OperationalError

from .database import in_database, turn_away
from .tasks import spawn

Item = TypeVar("Item")
Result = TypeVar("Result")

# Small enough that a move never waits long behind one job.
LARGEST_BATCH = 25
# More than a process has sockets, since all of them may ask at once.
MOST_WAITING = 20_000


class Batcher(Generic[Item, Result]):
    """Runs one batch at a time, in the order asked. A lone item goes at once."""

    def __init__(self, job: Callable[[list[Item]], list[Result]], largest: int = LARGEST_BATCH) -> None:
        self._job, self._largest = job, largest
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._is_running = False

    def ask(self, item: Item) -> "asyncio.Future[Result]":
        """Cancelling the future drops the item, unless its batch has started."""
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        if len(self._waiting) >= MOST_WAITING:
            result.set_exception(turn_away("sockets' questions"))
            return result
        self._waiting.append((item, result))
        if not self._is_running:
            self._is_running = True
            spawn(self._run())
        return result

    async def _run(self) -> None:
        try:
            while wanted := [entry for entry in self._waiting if not entry[1].cancelled()]:
                self._waiting = wanted[self._largest :]
                await self._run_batch(wanted[: self._largest])
            self._waiting = []
        finally:
            self._is_running = False

    async def _run_batch(self, batch: list[tuple[Item, "asyncio.Future[Result]"]]) -> None:
        try:
            answers = await in_database(self._job, [item for item, _ in batch])
        except Exception as error:
            for entry in batch:
                if len(batch) > 1 and not isinstance(error, InterfaceError | OperationalError):
                    # Run alone, a damaged match fails only its own sockets.
                    await self._run_batch([entry])
                elif not entry[1].cancelled():
                    entry[1].set_exception(error)
        else:
            for (_, result), answer in zip(batch, answers, strict=True):
                if not result.cancelled():
                    result.set_result(answer)
