import gzip
import re

import pytest

from tests.site.store_database import FOLDER

pytestmark = pytest.mark.slow

# Shows at once what only a long step would.
WATCHED = """
from django.core.management import call_command
from basra_site.web import progress
progress.QUIET_SECONDS, progress.LINE_SECONDS = 0, 0.001
call_command("migrate", no_copy=True)
"""


def steps_in(text):
    return [tuple(map(int, step)) for step in re.findall(r"^  Applying \S+ \(step (\d+) of (\d+)\)$", text, re.M)]


def old_site(servers):
    site = servers(DATABASE_URL="")
    (site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress((FOLDER / "every-feature.sqlite3.gz").read_bytes()))
    return site


def test_a_start_that_upgrades_counts_its_steps_and_a_first_start_does_not(servers):
    steps = steps_in(old_site(servers).start().log)
    assert steps and steps == [(number + 1, len(steps)) for number in range(len(steps))]
    assert not re.search("step", servers("new").start().log, re.I)


def test_a_long_step_shows_its_queries(servers):
    done = old_site(servers).command("shell", "-c", WATCHED)
    assert steps_in(done.stdout) and re.search(r"Step \d+ of \d+: \d+ queries, 0:0", done.stderr)
