"""Moves that queue up on the database's thread."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import nullcontext

import pytest
from django.db import IntegrityError, connection, transaction

from games.bots.greedy import greedy_move
from games.live import database
from games.live.database import Lane, in_database
from games.models import Move
from games.services.matches import changes
from games.services.matches.play import play_own_move
from games.services.refusals import RefusedError
from tests.stories import dealt_as_well

pytestmark = pytest.mark.usefixtures("database_thread")
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="on PostgreSQL each move commits alone")


@pytest.fixture
def tables(mona, sami):
    return [dealt_as_well(mona, sami, secret=number) for number in range(3)]


@pytest.fixture
def announced(monkeypatch):
    """For each announcement, the match and whether a transaction was still open."""
    heard = []
    monkeypatch.setattr(database, "LONGEST_HOLD_SECONDS", 60)
    monkeypatch.setattr(database, "interrupted", threading.Event())
    monkeypatch.setattr(changes, "listeners", [lambda news: heard.append((news.table.id, connection.in_atomic_block))])
    return heard


def move_at(table):
    sitter = table.on_turn
    return lambda: play_own_move(table.id, sitter.user_id, greedy_move(table.observe(sitter.index)), table.ply, table)


def queued(*jobs):
    """Hold the thread until all the jobs wait for it. Gives each one's result or error."""

    async def story():
        all_asked = threading.Event()
        holder = in_database(all_asked.wait, lane=Lane.HEARTBEAT)
        results = [in_database(job, lane=Lane.PLAY) for job in jobs]
        all_asked.set()
        await holder
        return await asyncio.gather(*results, return_exceptions=True)

    return asyncio.run(story())


def stored():
    return sorted(Move.objects.values_list("match", flat=True))


@on_sqlite
def test_queued_moves_share_one_commit_and_are_announced_only_after_it(tables, announced):
    statements = []
    queued(lambda: connection.ensure_connection() or connection.connection.set_trace_callback(statements.append))
    results = queued(*map(move_at, tables))
    queued(lambda: connection.connection.set_trace_callback(None))
    assert [table.ply for table in results] == [1, 1, 1]
    assert statements.count("COMMIT") == 1
    assert announced == [(table.id, False) for table in tables]
    assert stored() == [table.id for table in tables]


def test_a_move_sent_twice_in_one_queue_is_played_once(tables, announced):
    first, again, other = queued(move_at(tables[0]), move_at(tables[0]), move_at(tables[1]))
    if connection.vendor == "postgresql":
        # Its threads run the three at once, so either copy may be the one that is played.
        first, again = sorted((first, again), key=lambda result: isinstance(result, RefusedError))
        announced.sort()
    assert (first.ply, other.ply) == (1, 1) and isinstance(again, RefusedError)
    assert stored() == [match_id for match_id, _ in announced] == [tables[0].id, tables[1].id]


def test_a_damaged_match_fails_alone(tables, announced):
    damaged = tables[1]
    Move.objects.create(match_id=damaged.id, ply=0, seat=0, text="7D", author="person", made_at=damaged.due_at)
    before, failed, after = queued(*map(move_at, tables))
    assert (before.ply, after.ply) == (1, 1) and isinstance(failed, IntegrityError)
    # PostgreSQL's threads run them at once.
    assert sorted(match_id for match_id, _ in announced) == [before.id, after.id]
    assert stored() == [table.id for table in tables]


@on_sqlite
def test_when_the_shared_commit_fails_each_move_is_tried_alone_and_announced_once(tables, announced):
    def break_a_deferred_constraint():
        Move.objects.create(match_id=-1, ply=0, seat=0, text="7D", author="person", made_at=tables[0].due_at)

    before, failed, after = queued(move_at(tables[0]), break_a_deferred_constraint, move_at(tables[1]))
    assert isinstance(failed, IntegrityError) and not database.interrupted.is_set()
    assert stored() == [match_id for match_id, _ in announced] == [before.id, after.id]


@on_sqlite
@pytest.mark.parametrize("in_savepoint", [False, True])
def test_when_sqlite_drops_the_transaction_nothing_that_it_held_is_announced_unstored(tables, announced, in_savepoint):
    def drop_the_transaction():
        with transaction.atomic() if in_savepoint else nullcontext():
            connection.connection.rollback()
            raise MemoryError

    before, failed, after = queued(move_at(tables[0]), drop_the_transaction, move_at(tables[2]))
    assert isinstance(failed, MemoryError)
    assert stored() == [match_id for match_id, _ in announced] == [before.id, after.id]


def is_sharing():
    return connection.in_atomic_block


@on_sqlite
def test_a_heartbeat_that_comes_meanwhile_is_not_taken_into_the_transaction(announced):
    beat = Future()

    def ask_for_a_beat():
        database._submit(Lane.HEARTBEAT, (is_sharing, ()), beat)
        return is_sharing()

    assert queued(ask_for_a_beat, is_sharing, is_sharing) == [True, True, True]
    assert beat.result(10) is False


@on_sqlite
def test_a_transaction_takes_no_more_moves_once_it_has_been_held_long_enough(announced, monkeypatch):
    monkeypatch.setattr(database, "LONGEST_HOLD_SECONDS", 0)
    assert queued(is_sharing, is_sharing) == [True, False]


def test_nothing_is_shared_during_an_outage(announced):
    database.interrupted.set()
    assert queued(is_sharing, is_sharing) == [False, False]
