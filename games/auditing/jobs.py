"""The audit, cut into jobs that any process can do. Their findings, in the jobs' order, are the audit's."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from games.feature import installed
from games.services.audit.each import Each, Finding
from games.services.audit.marks import UNSETTLED, Marks, digest
from games.services.audit.parts import CAREERS, MATCHES, RATINGS, lost_ratings

# Queries for each match, in place of each batch, make an audit cost about 40% more.
BATCH = 50


class Job(NamedTuple):
    part: int
    # What to check; nothing for a part that is done whole.
    ids: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return len(self.ids) or 1


def parts() -> list[Callable[[], Iterable[str]]]:
    return [MATCHES, RATINGS, lost_ratings, CAREERS, *(audit for feature in installed for audit in feature.audits)]


def do(job: Job) -> list[Finding]:
    part = parts()[job.part]
    return list(part.check(job.ids)) if isinstance(part, Each) else [(0, sentence) for sentence in part()]


class Plan:
    """A stamp stands for one thing as it is now. Marks are read before any check, so a later change is not missed."""

    def __init__(self, setting: object, skipped: set[int]) -> None:
        self.jobs: list[Job] = []
        # By part, then by id.
        self.stamps: dict[int, dict[int, int]] = {}
        marks = Marks()
        for index, part in enumerate(parts()):
            if not isinstance(part, Each):
                self.jobs.append(Job(index))
                continue
            found = part.marks(marks)
            stamps = {pk: digest((setting, part.name, pk, mark)) for pk, mark in found.items() if mark != UNSETTLED}
            ids = [pk for pk in found if stamps.get(pk) not in skipped]
            self.stamps[index] = stamps
            self.jobs += (Job(index, tuple(ids[start : start + BATCH])) for start in range(0, len(ids), BATCH))

    def count(self, part: Each) -> int:
        index = parts().index(part)
        return sum(job.size for job in self.jobs if job.part == index)

    def all_stamps(self) -> set[int]:
        return {stamp for stamps in self.stamps.values() for stamp in stamps.values()}
