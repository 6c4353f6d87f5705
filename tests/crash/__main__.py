"""The long crash trial: `make crash-trial`, or with ARGS="--kills 20 --only sqlite"."""

import argparse
import sys
import tempfile
from contextlib import ExitStack

from tests.cluster.daemons import NotInstalledError, Postgres, Redis
from tests.crash.trial import FAULTS, run_trial
from tests.server import Server

SET_UPS = {"sqlite": "One process on SQLite", "cluster": "Two processes on PostgreSQL and Redis"}


def trial(set_up, kills, seed):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="basra-crash-"))
        settings = {"DATABASE_URL": "", "REDIS_URL": ""}
        if set_up == "cluster":
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).url
            settings["REDIS_URL"] = stack.enter_context(Redis()).url
        servers = [Server(folder, **settings) for _ in range(2 if set_up == "cluster" else 1)]
        for server in servers:
            stack.callback(server.stop)
        counts = run_trial(servers, kills, seed)
        if counts["tracebacks"]:
            print(*(server.log for server in servers), file=sys.stderr)
        return counts


parser = argparse.ArgumentParser(prog="python -m tests.crash", description=__doc__)
parser.add_argument("--kills", type=int, default=110, help="in each set-up")
parser.add_argument("--only", choices=SET_UPS)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
failed = False
for set_up in [options.only] if options.only else SET_UPS:
    print(SET_UPS[set_up], flush=True)
    try:
        counts = trial(set_up, options.kills, options.seed)
    except NotInstalledError as error:
        sys.exit(f"error: {error}")
    for name in sorted(counts, key=lambda name: name in FAULTS):
        print(f"  {name:<24}{counts[name]:>7}")
    failed = failed or any(counts[fault] for fault in FAULTS)
sys.exit(failed)
