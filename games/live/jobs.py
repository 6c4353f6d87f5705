"""The one runner of periodic jobs."""

from collections.abc import Iterable
from functools import partial
from inspect import iscoroutinefunction

from django.utils import timezone

from games.feature import Job

from .database import in_database, in_own_thread
from .tasks import every, spawn


def start_jobs(jobs: Iterable[Job]) -> None:
    for job in jobs:
        spawn(every(job.seconds, partial(run_once, job), job.run.__qualname__))


async def run_once(job: Job) -> None:
    if job.only_if and not await in_database(job.only_if):
        return
    if iscoroutinefunction(job.run):
        await job.run()
        return
    while await (in_own_thread if job.is_slow else in_database)(job.run, timezone.now()) is True:
        pass
