import gzip

import pytest

from tests.clients import PASSWORD, Player, play_out
from tests.site.store_database import FOLDER

pytestmark = pytest.mark.slow

# The first is named, so that the test cannot pass by finding none.
STORED = sorted({FOLDER / "1.0.sqlite3.gz", *FOLDER.glob("*.sqlite3.gz")})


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
    for player, name in zip(players, ("mona", "سامي"), strict=True):
        assert player.post("/accounts/login/", login=name, password=PASSWORD).is_redirect

    assert len(ended) == (5 if stored.name.startswith("1.0") else 12)
    pages = ["/u/mona/", "/leaderboard/", *(path + page for path in ended for page in ("", "review/", "record.json"))]
    assert {players[0].get(page).status_code for page in pages} == {200}
    assert 'data-stat="wins"' in players[0].get("/u/mona/").text
    assert "/review/" in players[0].get("/u/mona/?preset=classic").text
    assert "/review/" not in players[0].get("/u/mona/?preset=yemeni").text
    sockets = [player.connect(live) for player in players]
    assert [socket.until(lambda table: True).ply for socket in sockets] == [10, 10]
    assert {table.status for table in play_out(sockets)} == {"finished"}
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
