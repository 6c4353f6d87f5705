import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Match, Process, Seat
from games.services.clocks import outages
from games.services.matches import presence, sql
from games.services.matches.loading import load
from tests.stories import PROCESS, connect, dealt, dealt_as_well

OTHER = uuid.UUID(int=2)


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


def stamp(process, seconds_ago):
    Process.objects.update_or_create(id=process, defaults={"beat_at": ago(seconds_ago)})


def due_for(process):
    return sql.due_matches(timezone.now(), 10, process)


@pytest.fixture
def overdue(mona, sami):
    """A table whose players are on PROCESS, and whose clock ran out two seconds ago."""
    table = dealt(mona, sami)
    Match.objects.update(due_at=ago(2))
    return table


def test_a_clock_runs_out_only_once_the_players_process_has_shown_that_it_is_alive(overdue):
    stamp(PROCESS, 3)
    assert (due_for(OTHER), due_for(PROCESS)) == ([], [overdue.id])
    stamp(PROCESS, 1)
    assert due_for(OTHER) == [overdue.id]


def test_a_dead_process_leaves_its_players_away_with_a_whole_turn(overdue):
    stamp(PROCESS, 9)
    stamp(OTHER, 1)
    outages.beat(OTHER)
    table = load(overdue.id)
    assert all(sitter.away_since for sitter in table.info.sitters)
    assert table.due_at > ago(-30)


@pytest.mark.parametrize(
    ("own_stamp", "interrupted", "renewed"), [(1, False, False), (1, True, True), (5, False, True)]
)
def test_clocks_are_renewed_after_a_gap_or_a_database_error_and_not_otherwise(overdue, own_stamp, interrupted, renewed):
    stamp(PROCESS, own_stamp)
    stamp(OTHER, 0)
    outages.beat(PROCESS, interrupted=interrupted)
    assert due_for(PROCESS) == ([] if renewed else [overdue.id])


def test_an_outage_does_not_count_as_time_away_at_a_table_with_no_clock(mona, sami):
    table = connect(dealt(mona, sami, pace=0), sami, sockets=0)
    Seat.objects.filter(user=sami).update(away_since=ago(600))
    stamp(PROCESS, 600)
    outages.beat(PROCESS)
    assert load(table.id).version > table.version
    assert Seat.objects.get(user=sami).away_since > ago(300)


def test_while_a_crowd_returns_only_the_clocks_of_tables_with_someone_absent_are_held(mona, sami):
    absent, present, not_yet_due = (dealt_as_well(mona, sami, pace=5) for _ in range(3))
    for table in (absent, not_yet_due):
        connect(table, mona, 0)
    Match.objects.update(due_at=ago(1))
    Match.objects.filter(pk=not_yet_due.id).update(due_at=ago(-6))
    waiting_until = load(not_yet_due.id).due_at

    outages.hold_clocks_of_absent(timezone.now())
    assert due_for(PROCESS) == [present.id]
    assert load(absent.id).due_at > ago(-5) and load(not_yet_due.id).due_at == waiting_until


def test_a_player_who_returns_in_a_crowd_gets_a_whole_turn_and_a_spectator_gives_none(mona, sami, hala):
    returned_to, watched = dealt_as_well(mona, sami), dealt_as_well(mona, sami)
    connect(returned_to, mona, 0)
    Match.objects.update(due_at=ago(1))

    counts = {(mona.pk, returned_to.id): 1, (hala.pk, watched.id): 1, (hala.pk, None): 2}
    presence.set_all_sockets(PROCESS, counts, {}, outages.renew_clocks_of)
    assert due_for(PROCESS) == [watched.id]
    assert load(returned_to.id).due_at > ago(-30) and load(returned_to.id).info.seats[0].away_since is None
    assert presence.open_sockets_of([hala.pk]) == {hala.pk: 3}
