"""`python -m tests.site.store_database NAME` adds a database of today's schema to those every version must open.

Add one after a release that changes the schema, and never change or remove an old one.
"""

import gzip
import sqlite3
import sys
import tempfile
from contextlib import closing

from tests.server import ROOT, Server, wait_until

FOLDER = ROOT / "tests" / "data" / "databases"
# Its sessions are signed with this key, and its months are counted in this zone.
SETTINGS = {"BASRA_SECRET_KEY": "the key of the stored databases, and of no site", "BASRA_TIME_ZONE": "Africa/Cairo"}
# A stopped server leaves these empty.
WHILE_RUNNING = {"games_presence", "games_process"}
UNUSED = {
    *("auth_group", "auth_group_permissions", "accounts_user_groups", "accounts_user_user_permissions"),
    *("account_emailaddress", "account_emailconfirmation"),
}
JOBS_ARE_DONE = """
SELECT EXISTS (SELECT 1 FROM games_backfill WHERE "before" <= 1)
AND NOT EXISTS (SELECT 1 FROM games_analysis WHERE due_at IS NOT NULL)
AND EXISTS (SELECT 1 FROM games_monthresult) AND EXISTS (SELECT 1 FROM operations_day)
AND EXISTS (SELECT 1 FROM moderation_case)
"""


def empty_tables(database):
    tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name for name in tables if not database.execute(f"SELECT 1 FROM {name}").fetchall()}


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        site = Server(scratch, DATABASE_URL="", BASRA_AUTO_ANALYSIS="on", **SETTINGS)
        site.command("migrate")
        site.run("from tests.site.every_table import last_month; last_month()")
        with closing(sqlite3.connect(site.data_dir / "basra.sqlite3")) as database:
            with site:
                wait_until(lambda: database.execute(JOBS_ARE_DONE).fetchall() == [(1,)], 300, "the server's jobs")
            site.run("from tests.site.every_table import today; today()")
            site.command("audit")
            database.executescript("DELETE FROM games_presence; VACUUM")
            if empty := empty_tables(database) - WHILE_RUNNING - UNUSED:
                sys.exit(f"Add to tests/site/every_table.py what fills {', '.join(sorted(empty))}.")
        with gzip.open(FOLDER / f"{name}.sqlite3.gz", "xb") as stored:
            stored.write((site.data_dir / "basra.sqlite3").read_bytes())
