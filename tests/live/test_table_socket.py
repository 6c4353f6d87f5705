"""The table's socket, on a real server."""

import json

import pytest

from tests.clients import Player, play_out, start_match, unique


@pytest.fixture
def mona(server):
    return Player(server, unique("mona"))


@pytest.fixture
def ahmad(server):
    return Player(server, unique("أحمد"), "ar")


def test_a_rated_match_from_the_deal_to_a_record_that_replays(server, mona, ahmad, tmp_path):
    path, sockets = start_match(mona, ahmad, preset="egyptian", target=101, rated="on")
    commitment = sockets[0].table.data["data-commitment"]
    ends = play_out(sockets)
    assert [end.status for end in ends] == ["finished"] * 2
    assert 'data-rating="1500"' not in mona.get(f"/u/{mona.name}/").text
    assert 'data-pool="duel"' in mona.get(f"/u/{mona.name}/").text

    record = mona.get(path + "record.json")
    assert record.json()["shuffle"]["commitment"] == commitment
    assert record.json()["shuffle"]["seeds"] == [f"{1:032x}", f"{2:032x}"]
    (tmp_path / "match.json").write_bytes(record.content)
    result = json.loads(server.command("replay", "--json", str(tmp_path / "match.json")).stdout)
    assert (result["finished"], result["shuffle"]) == (True, "verified")
    assert [end.data["data-result"] for end in ends] == [("win", "loss")[place - 1] for place in result["places"]]


def test_a_wrong_move_is_answered_with_the_table_and_the_reason_in_the_players_language(mona, ahmad):
    _, (first, second) = start_match(ahmad, mona)
    for socket, message, reason in [
        (first, {"move": first.table.moves[0], "ply": 5}, "تغيّرت الطاولة"),
        (first, {"move": second.table.cards("hand")[0], "ply": 0}, second.table.cards("hand")[0]),
        (first, {"move": "9Z", "ply": 0}, "9Z"),
        (first, {"move": first.table.moves[0]}, "تعذّر فهم الرسالة"),
        (second, {"move": second.table.cards("hand")[0], "ply": 0}, "It is not your turn."),
    ]:
        socket.send(**message)
        answer = socket.expect(lambda frame: frame.notice)
        assert reason in answer.notice
        assert (answer.status, answer.ply) == ("playing", 0)


def test_a_move_is_read_as_typed_with_its_ply_in_quotes_and_other_keys_ignored(mona, ahmad):
    _, (first, second) = start_match(mona, ahmad)
    first.send(move=f"  {first.table.moves[0].lower()} ", ply="0", HEADERS={"HX-Request": "true"})
    assert second.until(lambda table: table.ply == 1).your_turn


@pytest.mark.parametrize("level", ["easy", "expert"])
def test_bots_play_their_seats(mona, level):
    _, sockets = start_match(mona, players=2, opponents=level)
    for _ in range(3):
        sockets[0].play()
    assert sockets[0].until(lambda table: table.ply == 6).your_turn


def test_reconnecting_resumes_the_match(mona, ahmad):
    path, (first, second) = start_match(mona, ahmad)
    hand = second.table.cards("hand")
    second.close()
    first.expect(lambda frame: "Not connected" in frame.html)
    first.play()
    table = ahmad.connect(path).next()
    assert (table.ply, table.your_turn, table.cards("hand")) == (1, True, hand)


def test_a_visitor_watches_and_sees_no_hand(server, mona, ahmad):
    path, (first, _) = start_match(mona, ahmad)
    visitor = Player(server).connect(path)
    visitor.next()
    first.play()
    table = visitor.until(lambda table: table.ply == 1)
    assert (table.cards("hand"), table.moves, table.cards("floor")) == ([], [], first.table.cards("floor"))


def test_a_phrase_reaches_each_viewer_in_their_own_language_and_free_text_does_not(mona, ahmad):
    _, (first, second) = start_match(mona, ahmad)
    first.send(say="<b>anything</b>")
    first.expect(lambda frame: "not understood" in frame.notice)
    first.send(say="tea")
    bubble = second.expect(lambda frame: "bubble" in frame.html)
    assert "الشاي على حسابي" in bubble.html and bubble.status is None


def test_a_phrase_is_in_its_speakers_speech(mona, ahmad):
    _, (first, second) = start_match(mona, ahmad, preset="lebanese")

    def heard(**message):
        first.send(say="ruined", **message)
        return second.expect(lambda frame: "bubble" in frame.html).html

    assert "انخرب بيتي" in heard()
    assert "بيتي اتخرب" in heard(speech="egyptian")
    mona.post("/accounts/preference/", name="speech", value="egyptian")
    assert "بيتي اتخرب" in heard(speech=["<b>"])


def test_a_partner_or_a_spectator_hears_a_phrase_only_once_the_speakers_hand_is_played(server, mona):
    path, sockets = start_match(mona, *(Player(server, unique(name)) for name in ("sami", "hala", "adel")), teams="on")
    watcher = Player(server).connect(path)
    watcher.until(lambda table: table.status == "playing")
    sockets[0].send(say="tea")
    for socket in (sockets[0], sockets[1], sockets[3]):
        socket.expect(lambda frame: "bubble" in frame.html)
    for ply in range(13):
        sockets[ply % 4].until(lambda table, ply=ply: table.ply == ply)
        if ply == 12:
            for socket in (sockets[2], watcher):
                socket.until(lambda table: table.ply == 12)
                assert not any("bubble" in frame.html for frame in socket.frames)
        sockets[ply % 4].play()
    for socket in (sockets[2], watcher):
        socket.expect(lambda frame: "The tea is on me" in frame.html)
        assert socket.table.ply == 13


def test_the_lobby_shows_a_table_open_and_then_fill(mona, ahmad):
    with ahmad.connect("/lobby/") as lobby:
        lobby.next()
        path = mona.make_table()
        lobby.expect(lambda frame: frame.dom.css_first(f'#open-tables [href="{path}"]'))
        ahmad.post(path + "join/")
        lobby.expect(lambda frame: frame.dom.css_first(f'#own-tables [href="{path}"]'))


def test_a_move_that_is_sent_again_gets_the_table_and_no_error_but_another_move_does(server):
    _, (first, _) = start_match(Player(server, unique("mona")), Player(server, unique("sami")))
    played, *others = first.table.moves
    first.play()
    first.send(move=played.lower(), ply=0)
    first.send(move=others[-1], ply=0)
    answers = [first.expect(lambda frame: frame.status) for _ in range(2)]
    assert [(answer.ply, bool(answer.notice)) for answer in answers] == [(1, False), (1, True)]
