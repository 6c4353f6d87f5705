import gzip

import pytest

from tests.ops.store_database import FOLDER
from tests.players import PASSWORD, Player, play_out

# The first is named, so that the test cannot pass by finding none.
STORED = sorted({FOLDER / "1.0.sqlite3.gz", *FOLDER.glob("*.sqlite3.gz")})


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)
def test_a_database_of_an_earlier_version_opens_replays_and_plays_on(servers, stored):
    site = servers(DATABASE_URL="")
    (site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
    site.start()
    live, *ended = site.run(
        "for status in ('playing', 'finished'):\n"
        "    print(*(match.get_absolute_url() for match in Match.objects.filter(status=status)))"
    ).split()
    players = [Player(site), Player(site)]
    for player, name in zip(players, ("mona", "سامي"), strict=True):
        assert player.post("/accounts/login/", login=name, password=PASSWORD).is_redirect

    assert len(ended) == 5
    pages = ["/u/mona/", "/leaderboard/", *(path + page for path in ended for page in ("", "review/", "record.json"))]
    assert {players[0].get(page).status_code for page in pages} == {200}
    assert 'data-stat="wins"' in players[0].get("/u/mona/").text
    sockets = [player.connect(live) for player in players]
    assert [socket.until(lambda table: True).ply for socket in sockets] == [10, 10]
    assert {table.status for table in play_out(sockets)} == {"finished"}
    assert "all agree" in site.command("audit").stdout
