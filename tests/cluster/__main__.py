"""`python -m tests.cluster pytest …` runs the ordinary tests, and their servers, on a PostgreSQL of their own."""

import os
import subprocess
import sys

from tests.cluster.daemons import NotInstalledError, Postgres

try:
    # Tests roll back, so autovacuum would tell the planner that every table is empty, and some plans then take minutes.
    with Postgres("--autovacuum=off") as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "BASRA_TEST_POSTGRES": postgres.url}))
except NotInstalledError as error:
    sys.exit(f"error: {error}")
