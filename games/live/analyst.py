"""Keeps the workers busy with analyses, whenever no live bot or hint needs them.

A worker gets one short job at a time, so a bot waits for one at most. The next round is claimed, and the last one
saved, while it works.
"""

import asyncio
import logging
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress

from django.utils import timezone

from games.services.events import Event
from games.services.review import claims, job, results
from games.services.review.claims import Claim
from games.services.review.queue import ANALYSES, AnalysisWanted
from games.services.review.summary import summary_from
from games.services.workers.pool import workers

from .database import in_database
from .hub import hub

logger = logging.getLogger(__name__)

# How often an idle process looks for work that another one left behind, or of which the news was lost.
LOOK_SECONDS = 5
UNREADY_SECONDS = 0.25
LONGEST_JOB_SECONDS = 120
# So that workers that keep crashing do not race through the whole backlog, giving each analysis up.
FAILURE_SECONDS = 1


class Batch:
    """The jobs of one claim."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.waiting = deque(claim.jobs())
        self.sent: list[Future[job.Graded]] = []
        self._sent_at = 0.0

    def send_next(self) -> None:
        self.sent.append(workers.submit(job.run, self.waiting.popleft()))
        self._sent_at = time.monotonic()

    def cut_short(self) -> None:
        if self.waiting:
            self.claim = self.claim._replace(plies=range(self.claim.plies.start, self.waiting[0].plies.start))
            self.waiting.clear()

    @property
    def is_over(self) -> bool:
        if all(each.done() for each in self.sent):
            return not self.waiting
        return time.monotonic() - self._sent_at > LONGEST_JOB_SECONDS


class Analyst:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        # In the order claimed, until they are saved. Only the last has jobs waiting.
        self._batches: deque[Batch] = deque()
        self._stirred = asyncio.Event()
        self._may_be_work = True
        self._may_be_overtaken = False

    async def on_event(self, event: Event) -> None:
        if isinstance(event, AnalysisWanted):
            self._may_be_work = True
            self._may_be_overtaken |= event.is_open
            self._stirred.set()

    def _job_ended(self) -> None:
        """From the pool's thread, for any job."""
        if self._batches or self._may_be_work:
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._feed)

    def _feed(self) -> None:
        """It does not wait for `run`, which may be waiting for the database."""
        while self._batches and self._batches[-1].waiting and self._has_room() and workers.is_ready:
            self._batches[-1].send_next()
        self._stirred.set()

    def _has_room(self) -> bool:
        return workers.backlog < workers.size

    async def run(self) -> None:
        workers.after_each_job.append(self._job_ended)
        try:
            await hub.subscribe(ANALYSES, self)
            while True:
                await self._step()
        finally:
            self._batches.clear()
            workers.after_each_job.remove(self._job_ended)
            hub.unsubscribe(ANALYSES, self)

    async def _step(self) -> None:
        self._feed()
        if self._may_be_overtaken and self._batches:
            # If it still comes first, the rest is claimed again.
            self._batches[-1].cut_short()
        self._may_be_overtaken = False
        self._stirred.clear()
        if self._batches and self._batches[0].is_over and (len(self._batches) > 1 or not self._should_claim()):
            await self._save(self._batches.popleft())
        elif self._should_claim():
            await self._claim()
        else:
            await self._rest()

    def _should_claim(self) -> bool:
        """A process whose workers all have bots leaves the analyses to the others."""
        needs_more = not self._batches[-1].waiting if self._batches else self._has_room()
        return self._may_be_work and needs_more and workers.is_ready

    async def _claim(self) -> None:
        self._may_be_work = False
        held = {batch.claim.analysis_id: batch.claim for batch in self._batches}
        if claimed := await in_database(claims.claim, timezone.now(), held):
            self._batches.append(Batch(claimed))
            self._may_be_work = True

    async def _rest(self) -> None:
        try:
            async with asyncio.timeout(UNREADY_SECONDS if self._may_be_work and not workers.is_ready else LOOK_SECONDS):
                await self._stirred.wait()
        except TimeoutError:
            self._may_be_work = True

    async def _save(self, batch: Batch) -> None:
        claimed = batch.claim
        others = deque(each for each in self._batches if each.claim.analysis_id != claimed.analysis_id)
        self._may_be_work = True
        try:
            found = job.joined([each.result(0) for each in batch.sent])
        except Exception as error:
            logger.warning("Analysis %d failed after move %d: %r", claimed.analysis_id, claimed.plies.start, error)
            self._batches = others
            await in_database(claims.note_failure, claimed, timezone.now())
            await asyncio.sleep(FAILURE_SECONDS)
            return
        if not await in_database(claims.save, claimed, found, timezone.now(), len(others) < len(self._batches)):
            self._batches = others
        elif claimed.is_last:
            await _sum_up(claimed)
            await in_database(claims.tell_finished, claimed)


async def _sum_up(claimed: Claim) -> None:
    """In a worker, since here a long match's would hold up moves by 0.1 s. If it is lost, the first view makes it."""
    if not (found := await in_database(claims.to_sum_up, claimed)):
        return
    analysis, rounds = found
    summing = asyncio.wrap_future(workers.submit(summary_from, claimed.course, rounds, analysis.has_luck))
    try:
        summary = await asyncio.wait_for(summing, LONGEST_JOB_SECONDS)
    except Exception as error:
        # Open pages must still be told, and other analyses go on.
        logger.warning("Analysis %d was not summed up: %r", analysis.pk, error)
    else:
        await in_database(results.file, analysis, summary)


async def work() -> None:
    """It ends only on an error. What it had claimed is then taken up again when the leases run out."""
    await Analyst().run()
