"""Notices and phrases, through a real server."""

import pytest

from tests.clients import Player, start_match, unique


def inbox(connection, count):
    """The pop-ups of the next list of this many notices."""

    def is_it(frame):
        return (found := frame.dom.css_first("[data-inbox]")) and len(
            (found.attributes["data-inbox"] or "").split()
        ) == count

    return connection.expect(is_it).dom.css("a")


@pytest.fixture
def people(server):
    return [
        Player(server, unique(name), language) for name, language in (("mona", "en"), ("سامي", "ar"), ("hala", "en"))
    ]


def test_a_challenge_reaches_every_kind_of_page_and_clears_itself(people):
    mona, sami, hala = people
    _, (at_table, _) = start_match(sami, hala, pace=0)
    pages = [sami.connect("/inbox/"), sami.connect("/lobby/")]
    for page in pages:
        assert inbox(page, 0) == []
    path = mona.post(f"/u/{sami.name}/challenge/").headers["Location"]
    for page in (*pages, at_table):
        (popup,) = inbox(page, 1)
        assert popup.attributes["href"] == path and "دعوة" in popup.text() and mona.name in popup.text()
    with sami.connect("/inbox/") as late:
        assert inbox(late, 1) == []
    mona.post(path + "leave/")
    for page in (*pages, at_table):
        assert inbox(page, 0) == []


def test_a_host_who_is_elsewhere_hears_of_a_guest_a_turn_and_a_rematch(people):
    mona, sami, _ = people
    elsewhere = mona.connect("/inbox/")
    inbox(elsewhere, 0)
    path = mona.make_table(days=1)
    samis = sami.connect(path)
    samis.until(lambda table: table.status == "waiting")
    with mona.connect(path) as at_table:
        at_table.send(seed="1" * 32)
        at_table.until(lambda table: "data-wants-seed" not in table.data)
    # The table is drawn again when she comes, for her seed, and when she goes.
    for _ in range(3):
        samis.expect(lambda frame: frame.status)
    sami.post(path + "join/")
    assert [popup.attributes["data-kind"] for popup in inbox(elsewhere, 1)] == ["table"]
    samis.send(seed="2" * 32)
    assert [popup.attributes["data-kind"] for popup in inbox(elsewhere, 1)] == ["turn"]
    sami.post(path + "resign/")
    assert [popup.attributes["data-kind"] for popup in inbox(elsewhere, 1)] == ["result"]
    with mona.connect(path):
        inbox(elsewhere, 0)
    sami.post(path + "rematch/")
    assert [popup.attributes["data-kind"] for popup in inbox(elsewhere, 1)] == ["rematch"]


def test_a_blocked_players_phrases_reach_everyone_but_the_blocker(people):
    mona, sami, hala = people
    _, (monas, samis, halas) = start_match(mona, sami, hala, pace=0)
    mona.post(f"/u/{sami.name}/block/")
    samis.send(say="tea")
    for connection in (samis, halas):
        connection.expect(lambda frame: 'data-from="1"' in frame.html)
    halas.send(say="luck")
    assert 'data-from="2"' in monas.expect(lambda frame: "data-from" in frame.html).html


def test_a_block_reaches_the_open_lobby_and_table(people):
    mona, sami, hala = people
    path = hala.make_table(players=3, listed="on")
    code = path.split("/")[2]
    mona.post(f"/u/{sami.name}/block/")
    lobby, table = sami.connect("/lobby/"), sami.connect(path)

    def lists(has_it):
        lobby.expect(lambda frame: "public-tables" in frame.html and (code in frame.html) == has_it)

    lists(has_it=True)
    table.until(lambda frame: frame.status == "waiting")
    mona.post(path + "join/")
    lists(has_it=False)
    table.until(lambda frame: frame.status == "aborted")
    assert not any(mona.name in frame.html for frame in table.frames)

    mona.post(f"/u/{sami.name}/unblock/")
    lists(has_it=True)
    assert table.until(lambda frame: frame.status == "waiting").dom.css("#sit-2")
    hala.post(f"/u/{sami.name}/block/")
    lists(has_it=False)
    table.until(lambda frame: frame.status == "aborted")


def test_a_socket_that_comes_back_to_a_slow_table_gets_the_moves_that_it_missed(people):
    mona, sami, _ = people
    path, (monas, samis) = start_match(mona, sami, days=1)
    samis.close()
    monas.play()
    monas.until(lambda table: table.ply == 1)
    with sami.connect(path) as back:
        assert len(back.expect(lambda frame: frame.dom.css("#since")).dom.css("#since li")) == 1
