"""Analyses that only a level needs: those that gain their choices, lone players' matches, and older ones."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.deletion import delete_account
from games.analysis.grades import VERSION
from games.models import AnalysedRound, Analysis, Backfill, Match, Seat
from games.services.ratings.voiding import void_match
from games.services.review import backfill, claims, queue, results
from games.services.review.evidence import match_graded
from tests.review.analyses import analysed, first_moves, request, searched, store, work
from tests.review.test_analysis_queue import close_reviews, order_of_work, resigned, uploaded


@pytest.fixture
def older(settings):
    def make(*people, **options):
        settings.AUTO_ANALYSIS = False
        match = resigned(*people, **options)
        settings.AUTO_ANALYSIS = True
        return match

    return make


def step():
    backfill.queue_older_matches(timezone.now())


def all_work():
    done = []
    for _ in range(Match.objects.count() + 1):
        step()
        done += order_of_work()
    return done


def test_a_stored_analysis_keeps_its_grades_and_gains_its_choices_in_any_number_of_steps(
    older, mona, sami, monkeypatch
):
    analysed(match := older(mona, sami, moves=10))
    whole = results.whole(queue.find(match))
    # As other weights graded it, in a release that stopped half-way.
    before = [{key: grade[key] for key in grade if key != "choice"} | {"error": 9.9} for grade in whole.grades[:7]]
    AnalysedRound.objects.update(findings={"grades": before, "chances": whole.chances[:8], "luck": []})
    Analysis.objects.update(graded=7, luck_until=7, choices_until=0, summary=None)
    heard = []
    monkeypatch.setattr(match_graded, "subscribers", [heard.append])
    step()
    store(claimed := first_moves(claims.claim(timezone.now()), 3), searched(claimed))
    assert not heard and not claims.save(claimed, searched(claimed), timezone.now())
    work()
    gained = [old | {"choice": new["choice"]} for old, new in zip(before, whole.grades, strict=False)]
    assert results.whole(queue.find(match)) == whole._replace(grades=gained + whole.grades[7:])
    (graded,) = heard
    choices = sum(rounds[0].evidence.choices for rounds in graded.played.values())
    assert graded.match == match and choices == sum(grade["choice"] is not None for grade in whole.grades) > 0


def test_a_lone_players_match_waits_behind_any_other_in_smaller_jobs(mona, sami):
    for number in range(7):
        request(uploaded(mona, 4, f"north{number}"), mona)
    close_reviews()
    resigned(mona, sami)
    alone = resigned(mona, bots="easy", moves=12)
    assert order_of_work()[-1] == alone
    resigned(mona, bots="easy", moves=12)
    assert len(claims.claim(timezone.now()).jobs()) == 3


def test_older_matches_are_analysed_newest_first_once_and_only_when_nothing_waits(older, mona, sami, monkeypatch):
    monkeypatch.setattr(backfill, "IDS_A_STEP", 2)
    matches = [older(mona, sami) for _ in range(5)]
    new = resigned(mona, sami)
    step()
    assert queue.queued().count() == 1 and order_of_work() == [new]
    step(), step()
    assert queue.queued().count() == 1
    assert all_work() == matches[::-1] and all_work() == []


def test_a_process_that_looked_at_the_same_matches_queues_none(older, mona, sami, monkeypatch):
    older(mona, sami)
    wanted = backfill._wanted
    monkeypatch.setattr(backfill, "_wanted", lambda *ids: Backfill.objects.update(before=0) and wanted(*ids))
    step()
    assert not Analysis.objects.exists()


def test_only_matches_that_could_count_are_analysed(older, mona, sami, hala):
    wanted = [older(mona, sami), older(mona, bots="zizi", rated=True)]
    older(mona, bots="easy"), older(mona, sami, preset="daq-arba"), older(mona, sami, moves=0)
    void_match(older(mona, sami, rated=True, moves=10).pk, timezone.now())
    Match.objects.update(hinted=None)
    wanted.append(older(mona, bots="easy"))
    older(hala, bots="easy")
    delete_account(hala)
    Analysis.objects.create(match=older(mona, sami), version=VERSION, moves=3, failures_in_a_row=claims.MOST_FAILURES)
    Analysis.objects.create(match=wanted[0], version=VERSION - 1, moves=3, graded=3, luck_until=3, choices_until=3)
    assert all_work() == wanted[::-1]


def test_it_goes_back_only_as_far_as_someones_latest_rounds(older, mona, sami, hala):
    _, for_hala, *latest = older(mona, sami), older(mona, hala), older(mona, sami), older(mona, sami)
    # Of which the last was cut short.
    Seat.objects.filter(match__in=latest).update(rounds=51)
    assert all_work() == [*latest[::-1], for_hala]


def test_matches_that_ended_while_it_was_turned_off_are_found_afterwards(older, mona, sami, settings):
    step()
    match = older(mona, sami)
    settings.AUTO_ANALYSIS = False
    assert all_work() == []
    settings.AUTO_ANALYSIS = True
    assert all_work() == [match]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts the steps of SQLite's own machine")
def test_a_step_costs_the_same_however_many_matches_there_are(older, mona, sami):
    model = Match.objects.filter(pk=older(mona, sami).pk).values().get()

    def steps_after(more):
        fields = {key: model[key] for key in model if key not in ("id", "code")}
        matches = Match.objects.bulk_create(Match(**fields) for _ in range(more))
        now = timezone.now()
        Seat.objects.bulk_create(
            Seat(match=match, index=index, user=user, result="win", rounds=4, ended_at=now + timedelta(match.pk))
            for match in matches
            for index, user in enumerate((mona, sami))
        )
        Analysis.objects.all().delete(), Backfill.objects.all().delete()
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 10)
        step()
        connection.connection.set_progress_handler(None, 1)
        assert queue.queued().count() == 34
        return len(steps)

    assert steps_after(150) * 1.2 > steps_after(1500)
