import gzip
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.clients import PASSWORD, Player, play_out
from tests.server import wait_until
from tests.site.store_database import FOLDER, SETTINGS

pytestmark = pytest.mark.slow

STORED = [FOLDER / f"{name}.sqlite3.gz" for name in ("1.0", "1.0-careers", "every-feature")]
# These hold the story of every_table.py. The first is named, so that the test cannot pass by finding none.
FULL = sorted({FOLDER / "every-table.sqlite3.gz", *FOLDER.glob("*.sqlite3.gz")} - {*STORED})
HAS_HIGHLIGHTS = """
SELECT NOT EXISTS (SELECT 1 FROM games_seat WHERE points IS NOT NULL AND jack_basras IS NULL)
AND NOT EXISTS (SELECT 1 FROM games_rivalry WHERE wins > 0 AND first_won_at IS NULL)
"""


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_database_of_an_earlier_version_opens_replays_and_plays_on(servers, stored):
    site = servers(DATABASE_URL="")
    (site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
    site.start()
    live, *ended = site.run(
        "for which in ({'status': 'playing', 'pace': 120}, {'status': 'finished'}):\n"
        "    print(*(match.get_absolute_url() for match in Match.objects.filter(**which)))"
    ).split()
    players = [Player(site), Player(site)]
    names = ("mona", "سامي")
    for player, name in zip(players, names, strict=True):
        assert player.post("/accounts/login/", login=name, password=PASSWORD).is_redirect

    assert len(ended) == (5 if stored.name.startswith("1.0") else 12)
    pages = ["/u/mona/", "/leaderboard/", *(path + page for path in ended for page in ("", "review/", "record.json"))]
    assert {players[0].get(page).status_code for page in pages} == {200}
    assert 'data-stat="wins"' in players[0].get("/u/mona/").text
    assert "/review/" in players[0].get("/u/mona/?preset=classic").text
    assert "/review/" not in players[0].get("/u/mona/?preset=yemeni").text
    rated = site.run("print(Match.objects.filter(seats__user__username='mona', rated=True, status='finished').count())")
    assert players[0].get("/u/mona/?rated=1").text.count('<li class="match"') == int(rated)
    with closing(sqlite3.connect(site.data_dir / "basra.sqlite3")) as database:
        wait_until(lambda: database.execute(HAS_HIGHLIGHTS).fetchall() == [(1,)])
    assert 'data-highlight="first-win"' in "".join(
        player.get(f"/u/{name}/").text for player, name in zip(players, names, strict=True)
    )
    assert "does not replay" not in site.log
    sockets = [player.connect(live) for player in players]
    assert [socket.until(lambda table: True).ply for socket in sockets] == [10, 10]
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert "all agree" in site.command("audit").stdout


IS_IDLE = """
SELECT EXISTS (SELECT 1 FROM games_backfill WHERE "before" <= 1)
AND NOT EXISTS (SELECT 1 FROM games_analysis WHERE due_at IS NOT NULL)
"""
LEVEL = """
import json
from games.services.level.reading import level_of_player
from games.services.matches.records import record_of
mona = User.objects.get(username="mona")
print(json.dumps([round(figure) for figure in level_of_player(mona.pk)]))
for match in Match.objects.filter(seats__user=mona, ended_at__isnull=False, voided_at=None).exclude(started_at=None):
    print(record_of(match).as_json())
"""


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_its_matches_are_analysed_when_idle_and_give_the_level_that_their_records_do(servers, stored, tmp_path):
    site = servers(DATABASE_URL="", BASRA_AUTO_ANALYSIS="on")
    (path := site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
    site.start()
    with closing(sqlite3.connect(path)) as database:
        wait_until(lambda: database.execute(IS_IDLE).fetchall() == [(1,)], 300)
        # Only where no card had been dealt is it known that there was no hint.
        noted = database.execute("SELECT DISTINCT started_at IS NULL FROM games_match WHERE hinted IS NOT NULL")
        assert noted.fetchall() == [(1,)]
    site.stop()
    level, _, records = site.run(LEVEL).partition("\n")
    (tmp_path / "all.ndjson").write_text(records, encoding="utf-8")
    found = json.loads(site.command("level", tmp_path / "all.ndjson", "--player", "mona", "--json").stdout)
    assert list(found.values()) == json.loads(level)
    assert "all agree" in site.command("audit").stdout


def test_the_features_in_a_stored_database_open_whole(servers):
    site = servers(DATABASE_URL="")
    (site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress((FOLDER / "every-feature.sqlite3.gz").read_bytes()))
    mona = Player(site.start())
    mona.post("/accounts/login/", login="mona", password=PASSWORD)
    stored = mona.get("/export/account.json").json()
    assert stored["clubs"] == [{"club__name": "قهوة الحاج", "role": "organiser"}]
    assert [len(stored[part]) for part in ("follows", "blocks", "lessons", "daily_boards", "club_results")] == [
        1,
        1,
        1,
        3,
        3,
    ]
    swiss, knockout = (mona.get(f"/t/{one['code']}/results.json").json() for one in stored["tournaments_organised"])
    assert (len(swiss["standings"]), knockout["standings"][0]["name"]) == (4, "mona")
    assert mona.get(f"/daily/{stored['daily_boards'][0]['board__day']}/1/").status_code == 200


# The stored Swiss as that release would have ended it, with two absentees placed by their seeds.
ENDED_WITH_ABSENTEES = """
UPDATE tournaments_pairing SET halves = '[0, 0]', how = 'forfeit' WHERE id = 3;
UPDATE tournaments_tournament SET status = 'finished', ended_at = created_at, due_at = created_at WHERE id = 2;
UPDATE tournaments_entrant SET place = CASE id WHEN 3 THEN 1 WHEN 4 THEN 2 WHEN 6 THEN 3 ELSE 4 END,
    on_podium = id = 3, withdrawn = id IN (4, 6) WHERE tournament_id = 2;
"""
PLACES_THROUGH_A_BAN = """
from django.utils import timezone
from games.features.tournaments import progress
from games.features.tournaments.audit import audit_all
from games.features.tournaments.models import Entrant
from games.services.ratings.voiding import void_matches_of
mona = User.objects.get(username="mona")
void_matches_of(mona.pk, timezone.now())
for mona.is_active in (True, False, True):
    mona.save()
    progress.carry_on(1), progress.carry_on(2)
    print(*Entrant.objects.order_by("pk").values_list("place", flat=True), *audit_all())
"""


def test_finished_tournaments_keep_their_places_unless_someone_is_disqualified(servers):
    site = servers(DATABASE_URL="")
    path = site.data_dir / "basra.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / "every-feature.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(ENDED_WITH_ABSENTEES)
    site.command("migrate")
    assert site.run(PLACES_THROUGH_A_BAN).splitlines() == ["1 2 1 2 4 3", "2 1 1 2 4 3", "1 2 1 2 4 3"]


SESSIONS = "SELECT username, session_id FROM accounts_sessionowner JOIN accounts_user ON id = user_id"
IN_PLAY = """
SELECT '/m/' || code || '/', group_concat(username)
FROM games_match m JOIN games_seat ON match_id = m.id JOIN accounts_user u ON u.id = user_id
WHERE status = 'playing' AND origin != 'daily' GROUP BY m.id ORDER BY m.id
"""
RATINGS = "SELECT pool, value FROM games_rating JOIN accounts_user u ON u.id = user_id WHERE username = 'mona'"
# How many of each Mona has. Time clears none of these.
LASTING = {"matches": 14, "rating_changes": 6, "rating_refunds": 1, "uploads": 1, "follows": 1, "blocks": 1}
LASTING |= {"lessons": 1, "puzzles": 2, "daily_scores": 1, "clubs": 1}
LASTING |= {"club_results": 3, "reports_sent": 1, "tournaments_organised": 3}


@pytest.mark.parametrize("stored", FULL, ids=lambda path: path.name)
def test_a_database_with_every_table_filled_opens_whole_and_plays_on(servers, stored):
    site = servers(DATABASE_URL="", **SETTINGS)
    (path := site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        database.executescript("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        sessions, in_play, ratings = (database.execute(query).fetchall() for query in (SESSIONS, IN_PLAY, RATINGS))
    site.start()
    people = {name: Player(site) for name, _ in sessions}
    for name, key in sessions:
        people[name].session.cookies.set("sessionid", key)
    people["layla"] = Player(site)
    assert people["layla"].post("/accounts/login/", login="layla", password=PASSWORD).is_redirect

    tables = [[people[name].connect(table) for name in names.split(",")] for table, names in in_play]
    plies = [{one.until(lambda table: True).ply for one in sockets} for sockets in tables]
    assert plies == [{3}, {10}, {6}, {6}, {8}, {12}]
    paused, _ = in_play[4]
    assert "data-waits" in tables[4][0].table.data
    assert people["nour"].post(paused + "resume/").is_redirect
    for socket in tables[4]:
        socket.until(lambda table: "data-waits" not in table.data)
    mona = people["mona"]
    account = mona.get("/export/account.json").json()
    # Together, since their clocks are running.
    with ThreadPoolExecutor(len(tables)) as pool:
        assert {table.status for last in pool.map(play_out, tables) for table in last} == {"finished"}

    assert {part: len(account[part]) for part in LASTING} == LASTING
    assert sorted((one["pool"], one["value"]) for one in account["ratings"]) == sorted(ratings)
    assert "أول ماتش" in mona.get("/u/mona/?starred=1").text
    ended = [f"/m/{one['match__code']}/" for one in account["matches"] if one["place"]]
    pages = [*(table + "review/" for table in ended), f"/records/{account['uploads'][0]['code']}/"]
    assert {mona.get(page).status_code for page in pages} == {200}
    assert 'data-player="mona"' in mona.get("/leaderboard/?pool=duel").text
    assert "سامي" in mona.get("/leaderboard/winners/?pool=partners").text
    assert "nour" in people["hosny"].get("/admin/desk/").text
    (knockout,) = people["ziad"].get("/export/account.json").json()["tournaments_organised"]
    wait_until(lambda: len(mona.get(f"/t/{knockout['code']}/results.json").json()["rounds"]) == 2)
    assert "all agree" in site.command("audit").stdout
