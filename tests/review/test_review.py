import json
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Match
from games.services.matches import leaving, seating
from games.services.review import uploads
from tests.review.review_pages import cards, review, words
from tests.stories import dealt, finished, play_on, run_clock, seated


def test_each_position_shows_every_hand_and_the_floor_as_they_were(client, mona, sami):
    table = dealt(mona, sami, target=0)
    seen = {0: table.game}
    for moves in (3, 5, 40):
        table = play_on(table, moves)
        seen[table.ply] = table.game
    match = Match.objects.get(pk=table.id)
    for ply, game in seen.items():
        page = review(client, match, f"?ply={ply}")
        assert [node.attributes["data-ply"] for node in page.css("[data-ply]")] == [str(ply)]
        assert cards(page, '[data-zone="floor"]') == game.round.floor
        assert tuple(cards(page, f'[data-seat="{seat}"] [data-zone="hand"]') for seat in (0, 1)) == game.round.hands
        assert tuple(int(points.text()) for points in page.css(".plate-points")) == game.points


def test_any_ply_opens_the_nearest_position(client, mona, sami):
    match = finished(mona, sami)
    asked = {"": 0, "-3": 0, "999": 48, "seven": 0, "1.5": 0, "%00": 0, "²": 0, "١٢": 12, "9" * 5000: 0}
    for text, ply in asked.items():
        assert review(client, match, f"?ply={text}").css_first("[data-ply]").attributes["data-ply"] == str(ply)


def test_the_viewer_sits_at_the_bottom_and_play_runs_anticlockwise(client, mona, sami, hala, omar):
    match = finished(mona, sami, hala, omar, teams=True)

    def seats():
        page = review(client, match, Accept_Language="ar")
        return [page.css_first(f".chair.{at}").attributes["data-seat"] for at in ("bottom", "right", "top", "left")]

    assert seats() == ["0", "1", "2", "3"]
    client.force_login(omar)
    assert seats() == ["3", "0", "1", "2"]


def test_a_live_match_gives_nothing_away(client, mona, sami):
    code = play_on(dealt(mona, sami), 3).info.code
    client.force_login(mona)
    answer = client.get(f"/m/{code}/review/?ply=1")
    assert (answer.status_code, answer["Location"], answer.content) == (302, f"/m/{code}/", b"")
    record = client.get(f"/m/{code}/record.json")
    assert (record.status_code, record.json()) == (403, {"error": "The record opens when the match has ended."})


def test_a_table_that_was_never_dealt_says_so(client, mona):
    table = seated(mona)
    seating.stand_up(table.id, mona.pk)
    for page in ("review/", "record.json"):
        answer = client.get(f"/m/{table.info.code}/{page}")
        assert answer.status_code == 404
        assert "closed before the cards were dealt" in answer.text


def test_the_record_downloads_and_replays_to_the_result(client, mona, sami):
    match = finished(mona, sami)
    answer = client.get(f"/m/{match.code}/record.json")
    assert answer["Content-Disposition"] == f'attachment; filename="basra-{match.code}.json"'
    assert json.loads(answer.content)["players"] == ["mona", "سامي"]
    result = replay(read_record(answer.content)).result()
    assert result["shuffle"] == "verified"
    assert result["points"] == [seat.points for seat in match.seats.order_by("index")]


def test_timeouts_redeals_and_a_resignation_are_told(client, mona, sami):
    table = play_on(run_clock(dealt(mona, sami)), 8)
    leaving.resign(table.id, sami.pk)
    match = Match.objects.get(pk=table.id)
    assert "The clock ran out" in words(review(client, match, "?ply=1"), "#commentary")
    assert "The clock ran out" not in words(review(client, match, "?ply=2"), "#commentary")
    assert "New hands are dealt." in words(review(client, match, "?ply=8"), "#commentary")
    assert "سامي resigned. Winner: mona." in words(review(client, match, "?ply=9"), "#commentary")


def test_a_bot_that_played_for_a_leaver_is_named(client, mona, sami, hala):
    table = dealt(mona, sami, hala, target=0)
    leaving.resign(table.id, sami.pk)
    match = Match.objects.get(pk=play_on(run_clock(table)).id)
    assert "A bot made this move" in words(review(client, match, "?ply=2"), "#commentary")


def test_a_rounds_last_move_comes_with_its_itemised_score(client, mona, sami):
    match = finished(mona, sami)
    page = review(client, match, "?ply=48")
    points = [seat.points for seat in match.seats.order_by("index")]
    assert [int(total.text()) for total in page.css("#commentary .sheet .mine td")] == points
    assert "Ten of diamonds" in words(page, "#commentary .sheet")
    assert not review(client, match, "?ply=47").css("#commentary .sheet")


def test_daq_arba_shows_stack_sizes_and_the_pile(client, mona, sami):
    table = play_on(dealt(mona, sami, preset="daq-arba"), 9)
    leaving.resign(table.id, mona.pk)
    page = review(client, Match.objects.get(pk=table.id), "?ply=9")
    assert cards(page, '[data-zone="floor"]') == table.game.pile
    assert [int(node.attributes["data-stack"]) for node in page.css("[data-stack]")] == [*map(len, table.game.stacks)]


def test_htmx_gets_the_position_alone_unless_it_is_restoring_history(client, mona, sami):
    match = finished(mona, sami)
    assert not review(client, match, "?ply=2", HX_Request="true").css(".masthead, #moves")
    assert review(client, match, "?ply=2", HX_Request="true", HX_History_Restore_Request="true").css(".masthead")


@pytest.mark.parametrize(("players", "target"), [(2, 0), (4, 101)])
def test_the_queries_do_not_grow_with_the_match(client, mona, django_assert_max_num_queries, settings, players, target):
    settings.AUTO_ANALYSIS = False
    match = finished(mona, bots="easy", players=players, target=target)
    with django_assert_max_num_queries(6):
        review(client, match, "?ply=30")


def test_every_kind_of_match_is_drawn_at_its_start_middle_and_end(client, mona):
    for line in (Path(__file__).parent.parent / "data/matches.jsonl").read_text(encoding="utf-8").splitlines():
        upload = uploads.keep(mona.pk, json.dumps(json.loads(line)["record"]))
        for ply in (0, 47, 9999):
            step = client.get(upload.get_absolute_url(), {"ply": ply}, headers={"HX-Request": "true"})
            assert step.status_code == 200
            assert LexborHTMLParser(step.text).css('[data-zone="floor"]')
