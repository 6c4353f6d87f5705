"""`python -m tests.review.store_analyses REVISION` has 44f3a74 or 3c17c6f store analyses for the upgrade's test."""

import gzip
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, closing

from tests.benchmarks.cpu import checked_out
from tests.server import ROOT, Server

FOLDER = ROOT / "tests" / "data" / "analyses"
IMPORTS = {
    "44f3a74": """
from games.services import analysis as queue, leaving, records, uploads
from games.services.analysis_job import grade_next
""",
    "3c17c6f": """
from games.services.analysis import queue, uploads
from games.services.analysis.job import grade_next
from games.services.matches import leaving, records
""",
}
# A finished one of a match, a half-finished one of an upload whose jokers lengthen its rounds, and one not yet begun.
STORY = """
from django.utils.timezone import now

def resigned(moves, **rules):
    return Match.objects.get(pk=leaving.resign(play_on(dealt(mona, sami, target=151, **rules), moves).id, sami.pk).id)

def analyse(source, record, jobs):
    queue.request(source, record)
    while jobs and (claimed := queue.claim(now())):
        queue.save(claimed, grade_next(claimed.record, claimed.start), now())
        jobs -= 1

mona, sami = person("mona"), person("sami")
analyse(match := resigned(55), records.record_of(match), 99)
record = records.record_of(resigned(62, jokers=2, secret=1))
analyse(uploads.keep(mona.pk, record.as_json()), record, 14)
analyse(match := resigned(3, secret=2), records.record_of(match), 0)
"""

if __name__ == "__main__":
    (revision,) = sys.argv[1:]
    with ExitStack() as cleanup:
        scratch = cleanup.enter_context(tempfile.TemporaryDirectory())
        site = Server(scratch, code=checked_out(cleanup, revision), DATABASE_URL="", PYTHONPATH="")
        site.command("migrate")
        site.run(IMPORTS[revision] + STORY)
        with closing(sqlite3.connect(site.data_dir / "basra.sqlite3")) as database:
            database.executescript("DELETE FROM games_presence; VACUUM")
        (FOLDER / f"{revision}.sqlite3.gz").write_bytes(gzip.compress((site.data_dir / "basra.sqlite3").read_bytes()))
