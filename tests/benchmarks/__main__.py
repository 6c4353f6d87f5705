"""Measures Basra against its speed targets. With no names it runs every measure."""

import argparse
import asyncio
import logging
import os
import signal
import sys
import time
import traceback
from contextlib import ExitStack

from tests.cluster.daemons import NotInstalledError

from . import (
    bad_line,
    busy_site,
    cpu,
    daily,
    experts,
    latency,
    lobby,
    machine,
    memory,
    pages,
    records_stream,
    reviews,
    rushes,
    scaling,
    stepping,
    tournament,
    uploads,
    watched,
)
from .report import Row, print_table

LONGEST_MEASURE_SECONDS = 20 * 60
ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# Cleared, so that every server runs on its defaults and never on a database of the user's.
SETTINGS = ("BASRA_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
SETUPS = ("sqlite", "cluster")


def page_times(options):
    arguments = ["--scale", str(max(pages.SMALLEST_SCALE, options.scale))]
    arguments += ["--runs", str(options.runs)] if options.runs else []
    met = not pages.main(arguments)
    return [Row("Pages and an idle tick, against a site a tenth the size", "in the table above", "≤ 2 ×, or 4 ×", met)]


MEASURES = {
    "cpu": cpu.on_sqlite,
    "cpu-cluster": cpu.on_cluster,
    "cpu-revision": cpu.against_revision,
    "tap": bad_line.tap,
    "move-bytes": bad_line.move_bytes,
    "first-card": bad_line.first_card,
    "sockets": cpu.sockets,
    "rounds": cpu.rounds,
    "duels": latency.duels,
    "bots": latency.bots,
    "experts": experts.experts,
    "idle-sockets": memory.idle_sockets,
    "memory": memory.ended_matches,
    "idle-pages": memory.idle_pages,
    "lobby": lobby.lobby,
    "busy-site": busy_site.busy_site,
    "rush-restart": rushes.restart,
    "rush-sign-in": rushes.sign_in,
    "rush-quick": rushes.quick_match,
    "rush-quick-pages": rushes.quick_match_with_pages,
    "rush-endings": rushes.endings,
    "rush-review": rushes.long_review,
    "review-alone": reviews.alone,
    "review-together": reviews.together,
    "review-behind": reviews.behind_uploads,
    "review-steps": stepping.slow_line,
    "swiss": tournament.swiss,
    "swiss-result": watched.swiss_result,
    "club-page": watched.club,
    "daily": daily.daily,
    "daily-standings": daily.standings,
    "overload": rushes.overload,
    "uploads": uploads.unfinished,
    "records-stream": records_stream.records_stream,
    "other-process": scaling.other_process,
    "far-database": scaling.far_database,
    "pages": page_times,
}


class Options(argparse.Namespace):
    def scaled(self, count):
        return max(1, round(count * self.scale))


def between(kind, least, most):
    def number(text):
        if not least <= (value := kind(text)) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return value

    return number


def read_options(argv):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASURES))
    parser.add_argument("--scale", type=between(float, 0.01, 4), default=1, help="of duels, watchers and matches")
    parser.add_argument("--runs", type=between(int, 1, 25), help="interleaved runs: 5 for CPU, 3 for the others")
    parser.add_argument("--seconds", type=between(int, 1, 300), help="of a run; each measure has its own default")
    parser.add_argument(
        "--rate", type=between(int, 0, 5000), default=200, help="moves a second for CPU (200); 0 is flat out"
    )
    parser.add_argument("--alone", action="store_true", help="no yardstick, for cpu, cpu-cluster and the bad line")
    parser.add_argument("--revision", default="3c17c6f", help="the yardstick, where that is our own code (3c17c6f)")
    parser.add_argument(
        "--setups", nargs="+", choices=SETUPS, default=SETUPS, help="for the rushes, overload and stream"
    )
    options = parser.parse_args(argv, Options())
    if unknown := [name for name in options.names if name not in MEASURES]:
        parser.error(f"there is no measure called {unknown[0]}; choose from {', '.join(MEASURES)}")
    return options


def take(name, options):
    """One measure's rows. Whatever happens, its servers and folders are gone afterwards."""
    print(f"{name}:", flush=True)
    began = time.monotonic()
    for variable in [variable for variable in os.environ if variable.startswith(SETTINGS)]:
        del os.environ[variable]
    try:
        if name == "pages":
            # Django refuses to query on an event loop.
            return page_times(options)
        with ExitStack() as cleanup:
            return asyncio.run(asyncio.wait_for(MEASURES[name](cleanup, options), LONGEST_MEASURE_SECONDS))
    except NotInstalledError as missing:
        return [Row(name, f"not measured: {missing}", met=False)]
    except Exception as error:
        traceback.print_exc()
        return [Row(name, f"not measured: {type(error).__name__}, as shown above", met=False)]
    finally:
        print(f"  {name} took {time.monotonic() - began:.0f} s", flush=True)


def stop(*_):
    """Unwind through every clean-up, which a second signal must not cut short."""
    for ending in ENDINGS:
        signal.signal(ending, signal.SIG_IGN)
    # Or asyncio lists every socket that was open.
    logging.getLogger("asyncio").disabled = True
    sys.exit("Stopped.")


def main(argv=None):
    options = read_options(argv)
    for ending in ENDINGS:
        signal.signal(ending, stop)
    machine.raise_open_file_limit()
    rows, busy = [], machine.busy_cores()
    try:
        for name in options.names or MEASURES:
            rows += take(name, options)
    finally:
        print_table(rows)
        print(machine.hardware())
        if busy > 0.2:
            print(f"Other programs were using {busy:.1f} cores at the start, so do not trust these figures.")
        if options.scale != 1:
            print(f"The targets are set for --scale 1, and this was {options.scale}.")
    return 1 if any(row.met is False for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main())
