"""The review's first screen, and the steps that its page fetches ahead."""

import json
from functools import cache

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.analysis.grades import Verdict
from games.engine.daq_arba import Effect
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Analysis, Match, Outline
from games.services.matches import leaving, seating
from games.services.matches.records import record_of
from games.services.review import uploads
from tests.review.analyses import analysed
from tests.review.long_records import long_record
from tests.review.review_pages import review, words
from tests.stories import dealt, finished, play_on, seated

record = cache(long_record)


def moments(page, kind):
    return [int(link.attributes["href"].removeprefix("?ply=")) for link in page.css(f"[data-moment={kind}]")]


def stops(page, name):
    return list(map(int, (page.css_first(".strip").attributes[f"data-{name}"] or "").split()))


def basras_in(played):
    return {game.ply: game.last.basra for game in replay(played).positions[1:] if game.last.basra}


def test_the_result_is_told_from_where_its_reader_sat(client, mona, sami, hala, omar):
    match = finished(mona, sami, hala, omar, teams=True)
    first, partner = match.seats.filter(result="win").order_by("index")
    loser, other = match.seats.filter(result="loss").order_by("index")
    winners, losers = (f"{a.display_name} + {b.display_name}" for a, b in ((first, partner), (loser, other)))
    page = review(client, match)
    assert words(page, "#headline") == f"{winners} beat {losers}, {first.points} to {loser.points}."
    assert len(page.css(".finishers .portrait")) == 4
    client.force_login(first.user)
    told = f"You and {partner.display_name} beat {losers}, {first.points} to {loser.points}."
    assert words(review(client, match), "#headline") == told
    client.force_login(loser.user)
    assert words(review(client, match), "#headline") == f"You lost to {winners}, {loser.points} to {first.points}."


def test_a_resignation_is_told_with_no_score(client, mona, sami):
    match = Match.objects.get(pk=leaving.resign(play_on(dealt(mona, sami), 6).id, sami.pk).id)
    client.force_login(mona)
    page = review(client, match)
    assert (words(page, "#headline"), words(page, ".summary .result")) == ("You beat سامي.", "سامي resigned.")


def test_basras_show_before_the_analysis_which_adds_the_rest(client, settings, mona, sami):
    settings.AUTO_ANALYSIS = False
    match = finished(mona, sami, target=61)
    page, basras = review(client, match), list(basras_in(record_of(match)))
    assert basras and moments(page, "basra") == stops(page, "hauls") == basras
    assert not moments(page, "best") and not stops(page, "mistakes") and not page.css("#costliest")

    grades = dict(enumerate(analysed(match), 1))
    movers = dict(enumerate(match.moves.order_by("ply").values_list("seat", flat=True), 1))
    for seat in match.seats.all():
        client.force_login(seat.user)
        page, own = review(client, match), {ply: grades[ply] for ply in grades if movers[ply] == seat.index}
        (best,) = moments(page, "best")
        assert own[best].verdict is Verdict.BEST and best not in basras
        assert "Your best move" in words(page, "[data-moment=best]")
        slips = {ply for ply, grade in own.items() if grade.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)}
        assert slips <= set(stops(page, "mistakes")) <= {ply for ply, grade in own.items() if grade.is_fault}
        assert len(page.css("#lessons #costliest li")) == 3
    falls = {turn["ply"]: turn["before"] - turn["after"] for turn in Analysis.objects.get().summary["turns"]}
    assert moments(page, "turn") == [max(falls, key=falls.get)]


def test_a_long_match_shows_its_richest_basras_and_an_older_outline_gains_them(client, mona):
    address, basras = uploads.keep(mona.pk, record(12)).get_absolute_url(), basras_in(read_record(record(12)))
    outline = Outline.objects.get()
    del outline.timeline["hauls"]
    outline.save()
    page = LexborHTMLParser(client.get(address).text)
    shown = moments(page, "basra")
    assert stops(page, "hauls") == list(basras) and len(basras) > len(shown) == 12
    assert min(basras[ply] for ply in shown) >= max(points for ply, points in basras.items() if ply not in shown)
    assert dict(Outline.objects.get().timeline["hauls"]) == basras


def test_daq_arba_shows_its_largest_piles(client, mona, sami):
    match = Match.objects.get(pk=leaving.resign(play_on(dealt(mona, sami, preset="daq-arba"), 40).id, sami.pk).id)
    games = replay(record_of(match)).positions[1:]
    piles = [game.ply for game in games if game.last.effect is Effect.TAKES]
    page = review(client, match)
    assert piles and stops(page, "hauls") == piles and set(moments(page, "pile")) <= set(piles)
    assert len(moments(page, "pile")) == min(5, len(piles)) and not page.css("#lessons")


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_step_fetched_ahead_is_the_one_that_the_page_shows(
    client, mona, sami, django_assert_max_num_queries, language
):
    match = finished(mona, sami)
    analysed(match)
    client.force_login(sami)
    client.cookies["django_language"] = language
    with django_assert_max_num_queries(9):
        steps = client.get(f"/m/{match.code}/review/steps/?plies={','.join(map(str, range(96)))}").json()
    assert list(steps) == list(map(str, range(49)))
    for ply in (0, 17, 48):
        page, (board, commentary) = review(client, match, f"?ply={ply}"), map(LexborHTMLParser, steps[str(ply)])
        assert board.css_first("#position").html == page.css_first("#position").html
        assert commentary.body.inner_html.split() == page.css_first("#commentary").inner_html.split()


def test_a_stranger_sees_a_shared_moment_from_its_movers_seat_and_a_player_from_their_own(client, mona, sami):
    match = finished(mona, sami)
    ply = match.moves.filter(seat=1).earliest("ply").ply + 1

    def bottom(page):
        return page.css_first(".chair.bottom").attributes["data-seat"]

    page = review(client, match, f"?shared=en&ply={ply}")
    assert bottom(page) == page.css_first("#review").attributes["data-seen-from"] == "1"
    steps = client.get(f"/m/{match.code}/review/steps/?seat=1&plies=0,9,10").json()
    assert {bottom(LexborHTMLParser(board)) for board, _ in steps.values()} == {"1"}
    assert {bottom(review(client, match, query)) for query in ("?shared=en", f"?ply={ply}", "?seat=2")} == {"0"}
    client.force_login(match.seats.get(index=0).user)
    assert bottom(review(client, match, f"?shared=en&ply={ply}")) == "0"


def test_steps_are_refused_like_the_review_and_for_a_bad_list(client, mona, sami, hala):
    client.force_login(mona)
    live = client.get(f"/m/{play_on(dealt(mona, sami), 3).info.code}/review/steps/?plies=1")
    assert (live.status_code, list(live.json())) == (403, ["error"])
    seating.stand_up((undealt := seated(hala)).id, hala.pk)
    assert client.get(f"/m/{undealt.info.code}/review/steps/?plies=0").status_code == 404
    named = json.loads(record(1)) | {"players": ["<img src=x>", "south"]}
    address = uploads.keep(mona.pk, json.dumps(named)).get_absolute_url() + "steps/"
    assert "<img" not in client.get(address, {"plies": "1,2"}).text
    for text in ("", "-1", "1,,2", "²", "9" * 5000, "1\n", ",".join(map(str, range(97)))):
        answer = client.get(address, {"plies": text})
        assert answer.status_code == 400 and "up to 96 moves" in answer.json()["error"]
