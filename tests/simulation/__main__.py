"""The long simulation: `make simulate`, or with ARGS="--steps 5000 --only sqlite"."""

import argparse
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.cluster.daemons import NotInstalledError, Postgres

DATABASES = ("sqlite", "postgresql")

parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
parser.add_argument("--steps", type=int, default=100_000, help="in all; a fifth of the runs are on PostgreSQL")
parser.add_argument(
    "--run", type=int, default=2000, help="the steps of one run, which has a new site and the next seed"
)
parser.add_argument("--seed", type=int, default=1, help="of the first run")
parser.add_argument("--only", choices=DATABASES)
options = parser.parse_args()


def run(seed):
    database = options.only or DATABASES[seed % 5 == 0]
    environment = {**os.environ, "PYTHONHASHSEED": "0", "BASRA_TEST_POSTGRES": urls[database]}
    command = [sys.executable, "-m", "tests.simulation.run", str(seed), str(options.run)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    outcome = done.stdout + done.stderr if done.returncode else "no breach"
    print(f"Seed {seed}, {options.run} steps on {database}: {outcome}", flush=True)
    return not done.returncode


with ExitStack() as stack:
    try:
        urls = {"sqlite": "", "postgresql": "" if options.only == "sqlite" else stack.enter_context(Postgres()).url}
    except NotInstalledError as error:
        sys.exit(f"error: {error}")
    seeds = range(options.seed, options.seed + max(1, options.steps // options.run))
    clean = list(stack.enter_context(ThreadPoolExecutor(os.cpu_count())).map(run, seeds))
print(f"{sum(clean) * options.run:,} steps with no breach. Runs that failed: {clean.count(False)} of {len(clean)}.")
sys.exit(not all(clean))
