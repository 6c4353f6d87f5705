"""Things that happen at the same moment, on real threads. `make test-postgres` runs them on PostgreSQL too."""

import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from accounts.deletion import delete_account
from games.bots.greedy import greedy_move
from games.models import Career, Match, Move, Process, Rating, RatingChange, Seat, Status
from games.services.clocks import deadlines, outages
from games.services.lobby import quick_match
from games.services.lobby.rematch import rematch
from games.services.matches import changes, seating, waiting
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.matches.play import play_own_move
from games.services.refusals import RefusedError
from tests.stories import connect, dealt, dealt_as_well, finished, person, play_on, seated

pytestmark = pytest.mark.django_db(transaction=True)

LAST_PLY = 47


def together(*jobs):
    """Each job's result or refusal. Any other error fails the test."""
    start = threading.Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait()
            return job()
        except RefusedError as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


def refused(outcomes):
    return sum(isinstance(outcome, RefusedError) for outcome in outcomes)


def next_move(table):
    sitter = table.on_turn
    return lambda: play_own_move(table.id, sitter.user_id, greedy_move(table.observe(sitter.index)), table.ply, table)


def test_two_tabs_move_at_once_and_one_card_is_played(mona, sami):
    table = dealt(mona, sami)
    for ply in range(1, 9):
        assert refused(together(*[next_move(table)] * 3)) == 2
        table = load(table.id)
        assert table.ply == Move.objects.count() == ply


def test_resigning_a_timeout_and_the_last_card_give_one_result_and_one_rating_change(mona, sami):
    for attempt in range(3):
        table = play_on(dealt(mona, sami, rated=True, target=0), LAST_PLY)
        jobs = [
            next_move(table),
            lambda table=table: resign(table.id, mona.pk),
            lambda table=table: deadlines.act(table.id, table.due_at, table),
        ]
        together(*jobs[attempt:], *jobs[:attempt])
        assert Match.objects.get(pk=table.id).status == Status.FINISHED
        assert RatingChange.objects.filter(match=table.id).count() == 2
        assert Rating.objects.get(user=mona).matches == attempt + 1
    call_command("audit")


def test_matches_of_the_same_players_end_together_and_the_history_adds_up(mona, sami, hala):
    pairs = [(mona, sami), (sami, mona), (hala, mona), (sami, hala)]
    tables = [play_on(dealt_as_well(*pair, rated=True, target=0, secret=n), LAST_PLY) for n, pair in enumerate(pairs)]
    assert not refused(together(*map(next_move, tables)))
    rating = Rating.objects.get(user=mona)
    assert rating.matches == 3
    assert rating.value == pytest.approx(1500 + sum(change.delta for change in mona.rating_changes.all()))
    call_command("audit")


def test_unrated_matches_end_together_and_each_counts_once_in_the_careers(mona, sami, hala):
    pairs = [(mona, sami), (sami, mona), (hala, mona), (sami, hala)]
    for played in (3, 6):
        tables = [play_on(dealt_as_well(*pair, target=0, secret=n), LAST_PLY) for n, pair in enumerate(pairs)]
        assert not refused(together(*map(next_move, tables)))
        assert Career.objects.get(user=mona).played == played
    call_command("audit")


def test_when_the_rating_write_fails_neither_the_last_card_nor_the_result_is_kept(mona, sami, monkeypatch):
    earlier = finished(person("hala"), person("omar"))
    table = play_on(dealt(mona, sami, rated=True, target=0), LAST_PLY)
    # It takes the place in his history that the second of the two changes needs.
    figures = dict.fromkeys(("matches_before", "before", "after", "k", "score", "expected"), 0)
    obstacle = RatingChange.objects.create(match=earlier, user=sami, pool="duel", created_at=timezone.now(), **figures)
    announced = []
    monkeypatch.setattr(changes, "listeners", [announced.append])

    with pytest.raises(IntegrityError):
        next_move(table)()
    assert (load(table.id).ply, load(table.id).info.status) == (LAST_PLY, Status.PLAYING)
    assert not (announced or Rating.objects.exists() or Seat.objects.filter(match=table.id).exclude(place=None))

    obstacle.delete()
    assert next_move(table)().info.status == Status.FINISHED
    call_command("audit")


def test_three_people_take_the_last_seat_at_once_and_one_gets_it(mona, sami, hala, omar):
    for _ in range(3):
        table = seated(mona)
        assert refused(together(*(lambda u=user, t=table: seating.join(t.id, u) for user in (sami, hala, omar)))) == 2
        assert Seat.objects.filter(match=table.id).count() == 2


def test_one_person_joins_twice_at_once_and_has_one_seat(mona, sami):
    table = seated(mona, players=4)
    together(*(lambda seat=seat: seating.join(table.id, sami, seat) for seat in (None, None, 2, 3)))
    assert Seat.objects.filter(user=sami).count() == 1


def test_the_last_seeds_arrive_together_and_the_cards_are_dealt_once(mona, sami, hala, omar):
    people = (mona, sami, hala, omar)
    table = seated(*people)
    for user in people:
        connect(table, user)
    together(*(lambda user=user: waiting.add_seed(table.id, user.pk, f"{user.pk:032x}") for user in people))
    assert load(table.id).info.status == Status.PLAYING
    assert not Seat.objects.filter(seed="").exists()
    call_command("audit")


def test_both_ask_for_a_rematch_at_once_and_meet_at_one_table(mona, sami):
    match = finished(mona, sami)
    first, second = together(lambda: rematch(match.id, mona), lambda: rematch(match.id, sami))
    assert first.id == second.id


def test_a_crowd_seeks_at_once_and_nobody_is_paired_twice():
    crowd = [person(f"seeker{number}") for number in range(6)]

    def seek(user):
        return next(filter(None, (quick_match.seek(user, "classic").match_id for _ in range(2000))))

    found = together(*(lambda user=user: seek(user) for user in crowd))
    assert sorted(Seat.objects.values_list("user", "match")) == [(u.pk, m) for u, m in zip(crowd, found, strict=True)]


def test_several_tickers_find_a_bot_due_and_one_gets_its_turn(mona):
    table = play_on(dealt(mona, bots="expert"), 1)
    turns = together(*[lambda: deadlines.act(table.id, table.due_at, table)] * 3)
    assert len(list(filter(None, turns))) == 1


def test_processes_come_back_from_an_outage_together_while_people_move(mona, sami):
    tables = [dealt_as_well(mona, sami, pace=pace) for pace in (5, 30, 5, 60)]
    processes = [uuid.uuid4() for _ in range(3)]
    long_ago = timezone.now() - timedelta(minutes=5)
    Process.objects.bulk_create(Process(id=process, beat_at=long_ago) for process in processes)
    Match.objects.update(due_at=long_ago)

    beats = [lambda process=process: outages.beat(process) for process in processes]
    assert not refused(together(*beats, *map(next_move, tables[:2])))
    assert not Match.objects.filter(due_at__lt=long_ago + timedelta(minutes=5)).exists()
    assert Process.objects.count() == 3


def test_what_runs_after_a_commit_may_write(mona):
    written = []

    def write():
        with transaction.atomic():
            written.append(person("hala"))

    with transaction.atomic():
        transaction.on_commit(write)
    assert written


def test_a_move_at_a_slow_table_and_the_opponents_deletion_do_not_deadlock():
    for attempt in range(12):
        mover, leaver = person(f"mover{attempt}"), person(f"leaver{attempt}")
        table = dealt(mover, leaver, pace=0)
        Match.objects.filter(pk=table.id).update(days=1)
        Seat.objects.filter(user=leaver).update(away_since=timezone.now())
        together(next_move(load(table.id)), lambda leaver=leaver: delete_account(leaver))
        assert load(table.id).info.has_ended
