"""Moves that were not their player's own: at the table, in the record, in the review and in a level."""

from concurrent.futures import Future
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from games.analysis.grades import Grade, Verdict
from games.analysis.level.choices import Choice
from games.analysis.level.estimate import level_of
from games.analysis.recorded_level import Sitting, level_from
from games.bots.greedy import greedy_move
from games.engine.record import Mark
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Analysis, EndReason, Match, Upload
from games.services.matches import hints
from games.services.matches.ending import end_match
from games.services.matches.leaving import resign
from games.services.matches.loading import load, locked
from games.services.matches.play import play_own_move
from games.services.matches.records import record_of
from games.services.review import job, queue, uploads
from games.services.review.evidence import rounds_played
from games.services.review.outlines import course_of
from games.services.workers.pool import workers
from tests.review.analyses import analysed
from tests.review.review_pages import review, words
from tests.stories import dealt, play_on, run_clock


@pytest.fixture
def ask(client, mona, monkeypatch):
    """Asks for a hint, which this process works out. `meanwhile` runs while it does."""

    def post(table, meanwhile=lambda: None):
        def submit(function, level, view):
            meanwhile()
            (found := Future()).set_result(greedy_move(view))
            return found

        with monkeypatch.context() as patch:
            patch.setattr(workers, "submit", submit)
            return client.post(f"/m/{table.info.code}/hint/")

    client.force_login(mona)
    return post


def ended(table, user):
    return Match.objects.get(pk=resign(table.id, user.pk).id)


def blunders_at(*plies):
    def find(claimed):
        games = [claimed.course.timeline[ply + 1] for ply in claimed.plies]
        grades = [
            Grade(game.last_move, Verdict.BEST, severity=9 * (game.ply in plies), choice=Choice(0, 1, 2, False))
            for game in games
        ]
        even = [1 / games[0].rules.sides] * games[0].rules.sides
        return job.Graded([each.as_dict() for each in grades], [even] * (len(games) + (not claimed.plies.start)))

    return find


def test_a_move_after_a_hint_is_marked_whatever_is_played_and_costs_no_more(ask, mona):
    table = play_on(dealt(mona, bots="easy"), 2)
    assert all("HX-Trigger" in ask(table) for _ in range(2))
    view = table.game.observe(0)
    other = next(move for move in view.legal_moves() if move != greedy_move(view))
    with CaptureQueriesContext(connection) as hinted:
        # As by a process whose copy of the table is from before the hint.
        table = play_own_move(table.id, mona.pk, other, 2, table)
    table = run_clock(table)
    with CaptureQueriesContext(connection) as ordinary:
        play_own_move(table.id, mona.pk, greedy_move(table.game.observe(0)), 4, table)
    match = ended(table, mona)
    assert len(hinted) == len(ordinary) and match.hinted == [2] and record_of(match).marks == {3: Mark.HINT}


def test_a_hint_that_comes_after_the_move_is_neither_shown_nor_marked(ask, mona):
    table = dealt(mona, bots="easy")
    answer = ask(table, lambda: play_on(table, 1))
    assert answer.status_code == 204 and "HX-Trigger" not in answer and not record_of(ended(table, mona)).marks


def test_a_match_and_its_upload_leave_the_same_moves_out(ask, client, mona):
    table = play_on(dealt(mona, bots="easy"), 2)
    ask(table)
    table = play_on(table, 2)
    # The clock, and not the player, follows this hint.
    ask(table)
    match = ended(play_on(run_clock(table), 3), mona)
    written = record_of(match).as_dict()
    assert written["rounds"][0]["made_by"] == {"3": "hint", "5": "clock"}
    for source in (match, uploads.keep(mona.pk, record_of(match).as_json())):
        analysed(source, blunders_at(3, 5))
        assert queue.find(source).summary["seats"][0]["accuracy"] == 100
        address = source.get_absolute_url() + ("review/" if source is match else "")
        page = LexborHTMLParser(client.get(f"{address}?ply=3").text)
        assert "after a hint" in words(page, "#commentary") and page.css("[data-analysed]")
        assert "after a hint" in words(page, '#moves [data-to="3"]')
        assert "time ran out" in words(page, '#moves [data-to="5"]')
    assert rounds_played(queue.find(match), course_of(match))[0][0].evidence.choices == 2


def test_a_match_in_play_across_the_upgrade_counts_for_no_level(ask, mona, sami):
    table = play_on(dealt(mona, bots="easy"), 2)
    Match.objects.update(hinted=None)
    assert "HX-Trigger" in ask(table)
    match = ended(play_on(table, 4), mona)
    analysed(match, blunders_at())
    assert level_of(rounds_played(queue.find(match), course_of(match))[0]) is None
    record = read_record(record_of(match).as_json())
    assert record.has_unmarked_hints and level_from([Sitting(record, 0)]) is None

    for others, options in (((sami,), {}), ((), {"bots": "zizi", "rated": True})):
        match = ended(play_on(dealt(mona, *others, **options), 4), mona)
        Match.objects.update(hinted=None)
        assert not record_of(Match.objects.get(pk=match.pk)).has_unmarked_hints


def test_the_quick_moves_that_finish_a_match_show_no_grade(client, mona):
    match = ended(play_on(dealt(mona, players=3, bots="easy", target=0), 4), mona)
    analysed(match, blunders_at())
    assert [review(client, match, f"?ply={ply}").css("#commentary .verdict") != [] for ply in (4, 5)] == [True, False]
    assert len(review(client, match).css("#moves .sign")) == 4
    played = replay(record_of(match))
    assert set(played.record.marks.values()) == {Mark.STAND_IN}
    assert [ply for ply in range(1, 49) if played.is_own_move(ply)] == [1, 2, 3, 4]


@pytest.mark.parametrize("options", [{}, {"players": 4, "teams": True}, {"preset": "daq-arba"}])
def test_a_record_has_its_date_and_the_result_that_its_moves_give(mona, sami, options):
    bots = "easy" if "teams" in options else ""
    match = Match.objects.get(pk=play_on(dealt(mona, sami, bots=bots, target=0, **options)).id)
    played = replay(read_record(record_of(match).as_json()))
    assert played.record.result == played.outcome and played.outcome.places
    assert timedelta() <= match.ended_at - played.record.ended_at < timedelta(milliseconds=1)


def test_an_aborted_match_says_so_and_counts_for_no_level(mona, sami):
    with locked(play_on(dealt(mona, sami, pace=0), 6).id) as table:
        end_match(table, EndReason.ABANDONED, timezone.now())
    record = read_record(record_of(Match.objects.get()).as_json())
    assert record.as_dict()["result"] == {"aborted": True} and level_from([Sitting(record, 0)]) is None


def test_an_upload_with_a_forged_result_shows_and_keeps_the_true_one(client, mona, sami):
    text = record_of(ended(play_on(dealt(mona, sami), 4), mona)).as_json()
    forged = text.replace('"places": [2, 1]', '"places": [1, 2]')
    client.force_login(mona)
    page = client.post("/records/", {"text": forged}, follow=True).text
    assert forged != text == Upload.objects.get().record and "so the moves decide" in page
    assert "so the moves decide" not in client.post("/records/", {"text": text}, follow=True).text


def test_records_give_the_level_that_the_site_does(mona, sami):
    table = play_on(dealt(mona, bots="easy"), 2)
    hints.note(table)
    alone = ended(play_on(run_clock(play_on(table, 2)), 5), mona)
    table = resign(play_on(dealt(sami, mona, players=3, bots="easy"), 6).id, mona.pk)
    with locked(play_on(load(table.id), 6).id) as table:
        end_match(table, EndReason.PLAYED, timezone.now())
    left = Match.objects.get(pk=table.id)
    rounds = []
    for match, seat in ((alone, 0), (left, 1)):
        analysed(match)
        rounds += rounds_played(Analysis.objects.get(match=match), course_of(match))[seat]
    sittings = [Sitting(read_record(record_of(match).as_json()), seat) for match, seat in ((left, 1), (alone, 0))]
    assert level_from(sittings) == level_of(rounds) and level_of(rounds).rounds == 2
