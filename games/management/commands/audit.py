import os
from concurrent.futures import BrokenExecutor
from contextlib import closing
from importlib.metadata import version
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import SiteCommand
from basra_site.web.dates import counting_in
from basra_site.web.progress import progress
from games.auditing import cores, memory
from games.auditing.jobs import Plan, parts
from games.feature import installed
from games.services.audit.each import Each
from games.services.audit.parts import MATCHES, RATINGS
from games.services.audit.rebuilding import rebuild_sums
from games.services.clocks.time_zone import stored_zone


class Command(SiteCommand):
    help = "Replay every stored match, check shuffles, results and all that is summed from them, and name any faults."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild", action="store_true", help="first work the stored sums out again from the matches"
        )
        parser.add_argument("--new", action="store_true", help="only what is new or changed since the last clean audit")
        parser.add_argument("--processes", type=int, metavar="N", help="by default one a core, if there is enough work")

    def run_from_argv(self, argv: list[str]) -> None:
        # The site comes first. A rebuild takes its locks, so must not be kept waiting while it holds them.
        if hasattr(os, "nice") and "--rebuild" not in argv:
            os.nice(10)
        super().run_from_argv(argv)

    def handle(self, *args: Any, rebuild: bool, new: bool, processes: int | None, **options: Any) -> None:
        if processes is not None and processes < 1:
            raise CommandError("--processes must be at least 1")
        zone, clean = stored_zone(), memory.load()
        # A new BASRA_TIME_ZONE reaches the stored sums only when the server next starts.
        with counting_in(zone):
            if rebuild:
                _rebuild()
            with progress("Listing what to check"):
                plan = Plan((version("basra"), str(zone)), skipped=clean if new else set())
            try:
                found = self._check(plan, processes or cores.processes_for(plan.jobs), clean)
            except BrokenExecutor:
                raise CommandError("a process of the audit died; if memory is short, try --processes 1") from None
        try:
            memory.save(clean if found else plan.all_stamps())
        except OSError as error:
            self.stderr.write(f"{memory.path()} cannot be written ({error.strerror}), so --new will not know of this.")
        matches, ratings = plan.count(MATCHES), plan.count(RATINGS)
        checked = f"{_count(matches, 'match', 'matches')} and {_count(ratings, 'rating', 'ratings')}"
        if found:
            raise CommandError(f"{_count(found, 'disagreement', 'disagreements')} in {checked}")
        self.stdout.write(f"Checked {checked}: all agree.")

    def _check(self, plan: Plan, processes: int, clean: set[int]) -> int:
        """Prints and counts the findings. What is wrong leaves `clean`, so that --new names it until it is mended."""
        found, current = 0, None
        with progress("Checking") as work, closing(cores.results_of(plan.jobs, processes)) as results:
            for job in plan.jobs:
                if job.part != current:
                    current, part = job.part, parts()[job.part]
                    name, total = (part.name, plan.count(part)) if isinstance(part, Each) else ("sums", 0)
                    work.label, work.done, work.total = f"Checking {name}", 0, total
                for pk, sentence in next(results):
                    with work.paused():
                        self.stdout.write(sentence)
                    clean.discard(plan.stamps.get(job.part, {}).get(pk, 0))
                    found += 1
                work.advance(len(job.ids))
            # Lets the processes end by themselves.
            next(results, None)
        return found


def _rebuild() -> None:
    rebuilds = [rebuild_sums, *(rebuild for feature in installed for rebuild in feature.rebuilds)]
    with progress("Rebuilding", len(rebuilds), "kinds of sums") as work:
        for rebuild in rebuilds:
            rebuild()
            work.advance()


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
