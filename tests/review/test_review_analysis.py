from itertools import pairwise

import pytest
from django.utils import timezone, translation
from selectolax.lexbor import LexborHTMLParser

from basra_site.web import limits
from games.analysis import grades as grading
from games.analysis.chances import match_chances
from games.analysis.reasons import Prize, Reason, Why
from games.engine.moves import Move
from games.engine.replay import replay
from games.models import Analysis, Match
from games.services.matches import leaving
from games.services.matches.loading import load
from games.services.matches.play import play_own_move
from games.services.matches.records import record_of
from games.services.review import claims, queue, results, uploads
from games.services.workers.pool import workers
from games.views.review.remarks import VERDICT_NAMES, reason_told
from tests.review.analyses import analysed, first_moves, searched, store, work
from tests.review.review_pages import cards, review, words
from tests.stories import dealt, play_on, run_clock

HTMX = {"HX-Request": "true"}


@pytest.fixture(scope="module", autouse=True)
def _stop_workers():
    yield
    workers.close()


@pytest.fixture(autouse=True)
def _only_when_asked(settings):
    settings.AUTO_ANALYSIS = False


def grade_four_moves():
    store(claimed := first_moves(claims.claim(timezone.now()), 4), searched(claimed))


def resigned(table, user):
    leaving.resign(table.id, user.pk)
    return Match.objects.get(pk=table.id)


@pytest.fixture
def match(mona, sami):
    return resigned(play_on(dealt(mona, sami), 6), sami)


def ask(client, match):
    return client.post(f"/m/{match.code}/review/analysis/", headers=HTMX)


def test_an_analysis_shows_its_progress_and_stores_what_grading_the_whole_match_gives(client, mona, match):
    client.force_login(mona)
    assert "Moves graded: 0 of 6." in ask(client, match).text
    grade_four_moves()
    waiting = review(client, match)
    assert "Moves graded: 4 of 6." in words(waiting, "#analysis")
    assert waiting.css("[data-waits]") and not waiting.css("[data-analysed], [hx-trigger*=every]")
    work()
    step = review(client, match, "?ply=1&listed=none&findings=", HX_Request="true")
    assert step.css("[data-analysed][hx-swap-oob] #chart") and step.css("#moves .sign") and not step.css("[data-waits]")
    assert "review:analysed" in ask(client, match)["HX-Trigger-After-Swap"]
    positions, stored = replay(record_of(match)).positions, results.whole(Analysis.objects.get())
    whole = [
        grading.explained(grading.grade(before.observe(before.turn), after.last_move), before)
        for before, after in pairwise(positions)
    ]
    assert stored.grades == [grade.as_dict() for grade in whole]
    assert list(map(tuple, stored.chances)) == match_chances(positions)


def test_a_bad_move_shows_the_better_one_on_the_table_with_its_reason(client, mona, sami):
    table = dealt(mona, sami)
    worst = grading.grade_all(table.observe(0))[-1]
    assert worst.is_fault
    match = resigned(play_own_move(table.id, mona.pk, worst.move, 0), sami)
    analysed(match)
    page = review(client, match, "?ply=1")
    assert words(page, "#commentary .verdict") == VERDICT_NAMES[worst.verdict]
    assert reason_told(grading.explained(worst, table.game).reason) in page.css_first(".reason").html
    lit = {card.attributes["data-card"] for card in page.css(".better[data-card]")}
    assert lit == {worst.better.card, *worst.better.takes} - {worst.move.card, *worst.move.takes} != set()


def test_accuracy_counts_a_persons_own_moves_and_a_bots_but_no_timeout(client, mona):
    table = play_on(run_clock(dealt(mona, bots="easy")), 1)
    match = resigned(load(table.id), mona)
    grades = analysed(match)
    figures = [cell.text(strip=True) for cell in review(client, match).css(".accuracy .figure")]
    assert figures == ["–", f"{round(grading.accuracy(grades[1:]))}%"]


@pytest.mark.parametrize("is_upload", [False, True])
def test_no_bot_is_blamed_for_the_quick_moves_after_the_last_person_left(client, mona, is_upload):
    table = play_on(dealt(mona, bots="easy", players=3, target=0), 3)
    source = Match.objects.get(pk=leaving.resign(table.id, mona.pk).id)
    path = f"/m/{source.code}/review/"
    if is_upload:
        source = uploads.keep(mona.pk, record_of(source).as_json())
        path = source.get_absolute_url()
    grades = analysed(source)
    summary = queue.find(source).summary
    assert len(grades) == 48
    assert [seat["accuracy"] for seat in summary["seats"]] == [grading.accuracy([each]) for each in grades[:3]]
    assert all(turn["ply"] <= 3 for turn in summary["turns"])
    told = [words(LexborHTMLParser(client.get(f"{path}?ply={ply}").text), "#commentary") for ply in (3, 4, 5)]
    assert ["quick moves" in each for each in told] == [False, True, True]


@pytest.mark.parametrize(("players", "moves"), [(3, 3), (2, 50)])
def test_the_verdict_credits_no_leaver_with_what_a_bot_played(client, mona, players, moves):
    table = play_on(dealt(mona, bots="easy", players=players, target=101 if players == 2 else 0), moves)
    match = Match.objects.get(pk=leaving.resign(table.id, mona.pk).id)
    analysed(match)
    client.force_login(mona)
    verdict = words(LexborHTMLParser(client.get(f"/m/{match.code}/review/").text), "#verdict")
    assert verdict.startswith("With a bot playing on" if players > 2 else "In the finished rounds you")


def test_an_upload_is_analysed_too(client, mona, match):
    address = uploads.keep(mona.pk, record_of(match).as_json()).get_absolute_url()
    client.force_login(mona)
    assert 'id="review-analyse"' in client.get(address).text and not Analysis.objects.exists()
    assert client.post(address + "analysis/")["Location"] == address + "#analysis"
    work()
    assert LexborHTMLParser(client.get(address).text).css("#chart")
    assert queue.find(match) is None


def test_nothing_is_analysed_for_a_visitor_a_live_match_or_daq_arba(client, mona, sami, match):
    assert ask(client, match)["HX-Redirect"].startswith("/accounts/login/")
    assert client.get(f"/m/{match.code}/review/?ply=0&try=")["Location"].startswith("/accounts/login/")
    client.force_login(mona)
    live = Match.objects.get(pk=play_on(dealt(mona, sami, pace=0), 2).id)
    assert ask(client, live).status_code == 403
    assert client.get(f"/m/{live.code}/review/?ply=0&try=").status_code == 302
    assert ask(client, resigned(play_on(dealt(mona, sami, preset="daq-arba"), 2), sami)).status_code == 400
    assert not Analysis.objects.exists()


def test_the_limit_counts_the_moves_of_new_analyses(client, mona, sami, hala, match, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES", limits.Rate("analyses", 10, 10**10))
    client.force_login(hala)
    assert [ask(client, match).status_code for _ in range(2)] == [200, 200]
    five, four = (resigned(play_on(dealt(mona, sami), moves), sami) for moves in (5, 4))
    assert "up to 10 moves an hour" in words(review(client, five), "#lessons")
    assert [ask(client, each).status_code for each in (five, four)] == [429, 200]


def test_opening_a_review_starts_its_analysis_only_for_someone_signed_in(client, hala, match):
    assert "Sign in to analyse" in words(review(client, match), "#lessons")
    client.force_login(hala)
    client.head(f"/m/{match.code}/review/"), review(client, match, "?ply=1", HX_Request="true")
    assert not Analysis.objects.exists()
    assert review(client, match).css("[data-waits]") and Analysis.objects.get().asked_by == hala


def test_an_analysis_that_keeps_failing_is_given_up_and_can_be_asked_for_again(client, mona, match):
    client.force_login(mona)
    ask(client, match)
    grade_four_moves()
    for _ in range(claims.MOST_FAILURES):
        claims.note_failure(claims.claim(timezone.now()), timezone.now())
    assert claims.claim(timezone.now()) is None
    assert "stopped part of the way" in words(review(client, match), "#lessons")
    assert "Moves graded: 4 of 6." in ask(client, match).text


def test_an_analysis_by_another_version_is_made_afresh(client, hala, match):
    analysed(match)
    Analysis.objects.update(version=grading.VERSION - 1)
    client.force_login(hala)
    assert "Moves graded: 0 of 6." in words(review(client, match), "#analysis")


def test_trying_again_hides_the_other_hand_and_grades_any_legal_move(client, mona, match, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHES", limits.Rate("searches", 1, 10**10))
    client.force_login(mona)
    view = replay(record_of(match)).positions[1].observe(1)
    choosing = review(client, match, "?ply=1&try=")
    assert cards(choosing, '[data-zone="hand"]') == view.hand
    options = dict(zip(view.legal_moves(), choosing.css(".options a"), strict=True))
    worst = grading.grade_all(view)[-1]

    address = f"/m/{match.code}/review/"
    assert "is not a card" in client.get(address, {"ply": 1, "try": "zz"}).text
    assert client.get(address, {"ply": 1, "try": view.floor[0]}).status_code == 400
    tried = review(client, match, options[worst.move].attributes["href"])
    assert words(tried, "#commentary .verdict") == VERDICT_NAMES[worst.verdict]
    assert client.get(address, {"ply": 1, "try": str(worst.move)}).status_code == 429


@pytest.mark.parametrize(("why", "prize"), [*((why, None) for why in Why), *((Why.LONG_RUN, each) for each in Prize)])
def test_every_reason_has_a_sentence_in_both_languages(why, prize):
    reason = Reason(why, "7H", ("3S", "4D", "7C"), ("7S", "7D"), Move("KH"), "7", 3, 2, 10, prize, 30)
    assert Reason.from_dict(reason.as_dict()) == reason
    english = reason_told(reason)
    with translation.override("ar"):
        assert not any(letter.isascii() and letter.islower() for letter in LexborHTMLParser(reason_told(reason)).text())
    assert english.endswith(".")
