"""What earlier releases stored, half-finished or not, comes through the upgrade. `store_analyses.py` made it."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.analysis.grades import Grade, accuracy
from games.views.review.remarks import VERDICT_NAMES
from tests.clients import PASSWORD, Player
from tests.review.review_pages import words
from tests.review.store_analyses import FOLDER, IMPORTS
from tests.server import wait_until

pytestmark = pytest.mark.slow

STORED_NOW = """
import json
from games.models import Analysis
from games.services.review.results import whole
print(json.dumps([whole(each)._asdict() for each in Analysis.objects.order_by("pk")]))
"""


def stored_before(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        rows = list(map(dict, database.execute("SELECT * FROM games_analysis ORDER BY id")))
        codes = [code for (code,) in database.execute("SELECT code FROM games_match ORDER BY id")]
        (upload,) = database.execute("SELECT code FROM games_upload").fetchone()
    found = [{part: json.loads(row.get(part, "[]")) for part in ("grades", "chances", "luck")} for row in rows]
    return found, [f"/m/{codes[0]}/review/", f"/records/{upload}/", f"/m/{codes[2]}/review/"]


@pytest.mark.parametrize("revision", IMPORTS)
def test_stored_analyses_are_kept_shown_and_finished(servers, revision):
    site = servers(DATABASE_URL="")
    path = site.data_dir / "basra.sqlite3"
    path.write_bytes(original := gzip.decompress((FOLDER / f"{revision}.sqlite3.gz").read_bytes()))
    before, addresses = stored_before(path)
    assert [len(each["grades"]) for each in before] == [55, 56, 0]
    site.command("migrate")
    assert json.loads(site.run(STORED_NOW)) == before
    site.command("migrate", "games", "0024")
    assert stored_before(path)[0] == before

    path.write_bytes(original)
    mona = Player(site.start())
    grades = list(map(Grade.from_dict, before[0]["grades"]))
    for ply in (1, 48, 49, 54):
        page = LexborHTMLParser(mona.get(f"{addresses[0]}?ply={ply}").text)
        assert words(page, "#commentary .verdict") == VERDICT_NAMES[grades[ply - 1].verdict]
        assert page.css(".odds [dir]")[0].text() == f"{round(100 * before[0]['chances'][ply][0])}%"
    assert words(page, ".accuracy .figure") == f"{round(accuracy(grades[:48:2] + grades[49::2]))}%"
    assert page.css("[data-analysed]") and bool(page.css("#luck-chart")) == bool(before[0]["luck"])

    mona.post("/accounts/login/", login="mona", password=PASSWORD)
    wait_until(lambda: all("data-analysed" in mona.get(address).text for address in addresses), 120)
    after = json.loads(site.run(STORED_NOW))
    sizes = [[len(part) for part in each.values()] for each in after]
    assert sizes == [[55, 56, 6], [62, 63, 7], [3, 4, 0]]
    for old, new in zip(before, after, strict=True):
        assert all(bool(grade.pop("choice")) == (grade["verdict"] != "forced") for grade in new["grades"])
        assert {part: new[part][: len(old[part])] for part in old} == old
    puzzle = mona.get("/puzzles/mine/")
    assert puzzle.status_code == 200 and "data-move=" in puzzle.text
