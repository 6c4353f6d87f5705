"""`python -m tests.site.store_database NAME` adds a database of today's schema to those every version must open.

Add one after a release that changes the schema, and never change or remove an old one.
"""

import gzip
import sqlite3
import sys
import tempfile
from contextlib import closing

from tests.server import ROOT, Server

FOLDER = ROOT / "tests" / "data" / "databases"
STORY = """
from games.services.matches.leaving import resign
from games.services.lobby.rematch import rematch
from django.test import override_settings
from tests.site.every_feature import use_every_feature

mona, sami, hala, omar = map(person, ("mona", "سامي", "hala", "عبد الله"))
rematch(finished(mona, sami, rated=True, target=101).id, mona)
finished(mona, sami, hala, omar, teams=True, rated=True, preset="egyptian", secret=1)
play_on(resign(play_on(dealt(mona, sami, hala, rated=True, target=0, jokers=2, secret=2), 15).id, hala.pk))
resign(dealt(hala, mona, rated=True, secret=3).id, hala.pk)
finished(omar, preset="daq-arba", bots="easy", secret=4)
with override_settings(ALLOWED_HOSTS=["testserver"]):
    use_every_feature(mona, sami, hala, omar)
seated(hala)
play_on(dealt(mona, sami, rated=True, target=0, pace=120, secret=5), 10)
"""

if __name__ == "__main__":
    (name,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        site = Server(scratch, DATABASE_URL="")
        site.command("migrate")
        site.run(STORY)
        with closing(sqlite3.connect(site.data_dir / "basra.sqlite3")) as database:
            database.executescript("DELETE FROM games_presence; VACUUM")
        with gzip.open(FOLDER / f"{name}.sqlite3.gz", "xb") as stored:
            stored.write((site.data_dir / "basra.sqlite3").read_bytes())
