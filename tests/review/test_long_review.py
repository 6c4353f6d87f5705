"""A review costs about the same whatever the length of its match."""

import json
from functools import cache

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.analysis.chances import turning_points
from games.analysis.grades import Grade, accuracy
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.engine.rounds import Round
from games.models import AnalysedRound, Analysis, Outline
from games.services.matches.records import record_of
from games.services.review import round_replay, uploads
from games.views.review.remarks import VERDICT_NAMES
from tests.review import analyses
from tests.review.long_records import long_record, made_up_analysis
from tests.review.review_pages import cards, review, words
from tests.stories import finished, person

HTMX = {"HX-Request": "true"}
record = cache(long_record)


def uploaded(user, rounds, analysed=False):
    upload = uploads.keep(user.pk, record(rounds))
    if analysed:
        analyses.analysed(upload, analyses.taken_from(*made_up_analysis(read_record(record(rounds)))))
    return upload.get_absolute_url()


def opened(client, address, headers=None, **query):
    answer = client.get(address, query, headers=headers)
    assert answer.status_code == 200
    return LexborHTMLParser(answer.text)


def listed(page):
    return [int(link.attributes["data-to"]) for link in page.css("#moves [data-to]")]


@pytest.mark.parametrize("analysed", [False, True])
def test_a_hundred_rounds_take_about_the_bytes_of_three_and_one_rounds_replay(
    client, mona, monkeypatch, django_assert_max_num_queries, analysed
):
    short, long = uploaded(mona, 3, analysed), uploaded(mona, 100, analysed)
    played, play = [], Round.play
    monkeypatch.setattr(Round, "play", lambda self, move: played.append(move) or play(self, move))
    for headers in ({}, HTMX):
        for usual, ply in ((0, 0), (70, 2470), (96, 2496), (144, 4800)):
            most = 1.5 * len(client.get(short, {"ply": usual}, headers=headers).content)
            round_replay.positions.cache_clear(), round_replay.last_position.cache_clear(), played.clear()
            with django_assert_max_num_queries(3):
                assert len(client.get(long, {"ply": ply}, headers=headers).content) < most
            assert len(played) <= 48 + 3


def test_five_rounds_are_listed_whole(client, mona):
    page = opened(client, uploaded(mona, 5))
    assert listed(page) == list(range(1, 241))
    assert len(page.css("#score-sheets details")) == 5
    assert not page.css(".other-rounds, .round-links, [data-listed]")


def test_a_long_match_lists_three_rounds_with_links_to_the_others_and_shows_every_deck(client, mona):
    address, games = uploaded(mona, 9), replay(read_record(record(9))).positions
    page = opened(client, address, ply=200)
    assert cards(page, '[data-zone="floor"]') == games[200].round.floor
    assert listed(page) == list(range(145, 289))
    totals = [tuple(int(cell.text()) for cell in row.css("td")) for row in page.css("#score-sheets .mine")]
    assert totals == [games[ply].points for ply in (192, 240, 288)]
    assert tuple(int(points.text()) for points in page.css(".finishers b")) == games[-1].points
    assert [link.attributes["href"] for link in page.css(".other-rounds")] == ["?ply=96", "?ply=288"]
    assert [link.attributes["href"] for link in page.css(".round-links a")] == [f"?ply={48 * n}" for n in range(9)]
    assert [deck.text() for deck in page.css(".deck")] == [each["deck"] for each in json.loads(record(9))["rounds"]]
    assert listed(opened(client, address)) == list(range(1, 145))
    assert listed(opened(client, address, ply=9999)) == list(range(289, 433))


def test_a_step_brings_other_rounds_only_when_the_list_lacks_its_move_or_the_next(client, mona):
    address = uploaded(mona, 9)
    for ply, first in {144: 97, 145: None, 287: None, 288: 241, 0: 1}.items():
        step = opened(client, address, HTMX, ply=ply, listed=4)
        assert listed(step) == (list(range(first, first + 144)) if first else [])
        assert bool(step.css("#score-sheets[hx-swap-oob]")) == bool(first)
    for text in ("", "none", "-1", "²", "9" * 5000):
        assert listed(opened(client, address, HTMX, ply=1, listed=text)) == list(range(1, 145))


def test_the_findings_cover_the_whole_of_a_long_match(client, mona):
    address, read = uploaded(mona, 9, analysed=True), read_record(record(9))
    stored, chances = made_up_analysis(read)
    grades, games = list(map(Grade.from_dict, stored)), replay(read).positions
    for ply in (1, 192, 193, 432):
        page = opened(client, address, ply=ply)
        assert words(page, "#commentary .verdict") == VERDICT_NAMES[grades[ply - 1].verdict]
        assert page.css(".odds [dir]")[0].text() == f"{round(100 * chances[ply][0])}%"
    turns = [ply + 1 for ply in turning_points(chances, grades, sides=[g.last.seat for g in games[1:]])]
    assert turns
    assert [int(number.text()) for number in page.css(".turns .move-number")] == turns
    own = [grade for grade, game in zip(grades, games[1:], strict=True) if game.last.seat == 0]
    assert words(page, ".accuracy .figure") == f"{round(accuracy(own))}%"
    assert "L432 " in page.css_first(".band").attributes["d"]


def test_what_an_earlier_version_stored_is_filled_in_by_the_first_view(client, mona):
    address = uploaded(mona, 9, analysed=True)
    before = opened(client, address, ply=200).css_first("#review").html
    Outline.objects.all().delete(), Analysis.objects.update(summary=None)
    assert opened(client, address, ply=200).css_first("#review").html == before
    assert (Outline.objects.count(), AnalysedRound.objects.count()) == (1, 9) and Analysis.objects.get().summary
    uploads.remove(mona.pk, address.split("/")[2])
    assert not Outline.objects.exists() and not AnalysedRound.objects.exists()


def test_a_summary_of_an_earlier_kind_is_made_again(client, mona):
    address = uploaded(mona, 3, analysed=True)
    before, old = opened(client, address).css_first("#analysis").html, Analysis.objects.get().summary
    del old["version"]
    old["turns"] = [{"ply": 1, "play": old["turns"][0]["play"], "fault": None, "side": 0, "swing": 0.23}]
    Analysis.objects.update(summary=old)
    assert opened(client, address).css_first("#analysis").html == before


def test_a_long_match_of_this_site_is_outlined_once_and_a_short_one_never(client, mona, django_assert_max_num_queries):
    review(client, finished(mona, bots="easy"))
    assert not Outline.objects.exists()
    # People, since the bots' play depends on the match's id, and with it the match's length.
    match = finished(mona, *map(person, ("sami", "hala", "omar")), target=151)
    first = review(client, match, "?ply=250")
    with django_assert_max_num_queries(3):
        assert review(client, match, "?ply=250").css_first("#review").html == first.css_first("#review").html
    assert len(listed(first)) == 144
    assert cards(first, '[data-zone="floor"]') == replay(record_of(match)).positions[250].round.floor


def test_a_name_in_the_list_of_moves_is_only_text(client, mona):
    named = json.loads(record(1)) | {"players": ["<img src=x>", '"><img src=y>']}
    page = opened(client, uploads.keep(mona.pk, json.dumps(named)).get_absolute_url(), ply=48)
    assert words(page, "#moves .mover") == "<img src=x>"
    assert not page.css("#review img")
