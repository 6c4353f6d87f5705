"""Times `basra audit` on a site of rated duels to 101, played by the real services: python -m tests.benchmarks.audit"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.server import ROOT, Server

from .machine import hardware

PLAY = """
import random
from django.db import connection
connection.cursor().execute("PRAGMA synchronous=OFF")
chance, people = random.Random(1), [User.objects.create_user(f"player {{n}}") for n in range({matches} // 10)]
for number in range({matches}):
    finished(*chance.sample(people, 2), rated=True, target=101, secret=number)
"""


def run(site, code, *arguments):
    """The time that passed, and the CPU time of the command and its processes."""
    before = time.monotonic(), sum(os.times()[2:4])
    command = [sys.executable, "manage.py", *arguments]
    subprocess.run(command, cwd=code, env=site.environment | {"PYTHONPATH": str(code)}, check=True, capture_output=True)
    return time.monotonic() - before[0], sum(os.times()[2:4]) - before[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--data", type=Path, help="a data folder to keep the site in, or that has it already")
    parser.add_argument("--against", type=Path, help="a checkout of another version, to time too")
    options = parser.parse_args()
    ways = {" ".join(one): (ROOT, *one) for one in (["audit", "--processes", "1"], ["audit"], ["audit", "--new"])}
    if options.against:
        ways["the other version"] = (options.against, "audit")
    with tempfile.TemporaryDirectory() as scratch:
        site = Server(options.data or scratch, DATABASE_URL="")
        is_new = not (site.data_dir / "basra.sqlite3").exists()
        run(site, ROOT, "migrate")
        if is_new:
            run(site, ROOT, "shell", "-c", "from tests.stories import *" + PLAY.format(matches=options.matches))
        rounds = [[run(site, *way) for way in ways.values()] for _ in range(options.rounds)]
    print(hardware())
    for name, times in zip(ways, zip(*rounds, strict=True), strict=True):
        passed, cpu = map(median, zip(*times, strict=True))
        print(f"{name}: {passed:.1f} s, and {cpu:.1f} s of CPU")


if __name__ == "__main__":
    main()
