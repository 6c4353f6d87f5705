"""Times each command on a small input and on one ten times the size: python -m tests.benchmarks.commands

A site is of rated duels to 101, played by the real services and not analysed. A record is of greedy play. Each time is
of one run, from the process's start to its end.
"""

import argparse
import tempfile
from pathlib import Path

from tests.cluster.daemons import Postgres
from tests.core import wait_for_core
from tests.review.long_records import long_record
from tests.server import ROOT, Server

from .audit import PLAY, run
from .machine import hardware


def on_a_site(folder, matches):
    site, backup = Server(folder, DATABASE_URL=""), folder / "backup"
    run(site, ROOT, "migrate")
    run(site, ROOT, "shell", "-c", "from tests.stories import *" + PLAY.format(matches=matches))
    with Postgres() as postgres:
        commands = [["migrate"], ["backup", backup], ["restore", backup], ["audit"], ["farms", "--all"]]
        commands.append(["move_to_postgres", postgres.url])
        times = {command[0]: run(site, ROOT, *command)[0] for command in commands}
        moved, dump = Server(folder, DATABASE_URL=postgres.url), folder / "dump"
        return times | {f"{name}, PostgreSQL": run(moved, ROOT, name, dump)[0] for name in ("backup", "restore")}


def on_records(folder, size):
    site, record = Server(folder, DATABASE_URL=""), folder / "record.json"
    record.write_text(long_record(size))
    commands = [["replay", record], ["luck", record], ["level", "--player", "mona", record]]
    commands += [["puzzles", "--count", str(size)], ["arena", "expert", "medium", "--matches", str(size)]]
    return {command[0]: run(site, ROOT, *command)[0] for command in commands}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=300, help="on the smaller site")
    parser.add_argument("--size", type=int, default=10, help="the fewer rounds, puzzles and matches in the arena")
    options = parser.parse_args()
    wait_for_core()
    print(hardware())
    for measure, small in ((on_a_site, options.matches), (on_records, options.size)):
        with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
            before, after = measure(Path(first), small), measure(Path(second), 10 * small)
        print(f"{'':22}{small:8,}{10 * small:10,}")
        for name, took in before.items():
            print(f"{name:22}{took:6.1f} s{after[name]:8.1f} s{after[name] / took:6.1f} ×", flush=True)


if __name__ == "__main__":
    main()
