"""The server's clock is set back, or forward, while matches are in play."""

import uuid
from datetime import timedelta

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from basra_site.web import limits
from games.models import Match, Process, Seat, Seek
from games.services.clocks import outages, set_back
from games.services.matches import sql
from tests.clients import Player, start_match
from tests.dial import set_back_an_hour, start_with_a_dial
from tests.server import wait_until
from tests.stories import PROCESS, dealt, play_on, seated

OTHER = uuid.UUID(int=2)
HOUR = timedelta(hours=1)


@pytest.fixture
def wall(db):
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def left(table):
    return Match.objects.get(pk=table.id).due_at - timezone.now()


def slow(*people):
    table = dealt(*people, pace=0)
    Match.objects.filter(pk=table.id).update(days=1, on_clock=True, due_at=timezone.now() + 5 * HOUR)
    return table


@pytest.mark.parametrize("how", ["running", "killed", "stopped"])
def test_every_table_has_the_time_that_it_had(wall, mona, sami, hala, omar, how, caplog):
    outages.beat(PROCESS)
    timed, days, waiting = dealt(mona, sami), slow(hala, omar), seated(hala)
    bots = play_on(dealt(omar, bots="easy", pace=0), 1)
    Seek.objects.create(user=hala, preset="classic", rating=1500, started_at=timezone.now(), seen_at=timezone.now())
    if how == "stopped":
        outages.retire(PROCESS)
    before = [left(table) for table in (days, waiting, bots)]

    wall.shift(-HOUR)
    assert not outages.clocks_are_running()
    for process in (PROCESS, OTHER, PROCESS) if how == "running" else (OTHER, OTHER):
        outages.beat(process, alone=how != "running")

    assert [left(table) for table in (days, waiting, bots)] == before
    assert timedelta(seconds=30) <= left(timed) <= timedelta(seconds=35)
    assert Seek.objects.get().seen_at == timezone.now()
    assert not Seat.objects.filter(away_since__gt=timezone.now())
    assert outages.clocks_are_running() and caplog.text.count("set back by 3600 seconds") == 1


def test_a_turn_that_begins_before_the_step_is_noticed_loses_nothing(wall, mona, sami, hala, omar):
    outages.beat(PROCESS)
    timed, days = dealt(mona, sami), slow(hala, omar)
    wall.shift(-HOUR)
    play_on(timed, 1)
    Match.objects.filter(pk=days.id).update(due_at=timezone.now() + 24 * HOUR)
    outages.beat(PROCESS)
    assert sql.due_matches(timezone.now() + timedelta(seconds=30), 10, PROCESS) == []
    assert left(days) == 24 * HOUR


def test_a_clock_set_forward_and_put_right_costs_nobody_time(wall, mona, sami, hala, omar, caplog):
    outages.beat(PROCESS)
    timed, days = dealt(mona, sami), slow(hala, omar)
    for step in (9 * HOUR, -9 * HOUR):
        wall.shift(step)
        outages.beat(PROCESS)
        assert left(days) == 5 * HOUR and timedelta(seconds=30) <= left(timed) <= timedelta(seconds=35)
    assert "set forward" in caplog.text


def test_machines_whose_clocks_differ_a_little_move_nothing(wall, hala, omar):
    outages.beat(PROCESS)
    days = slow(hala, omar)
    Process.objects.create(id=OTHER, beat_at=timezone.now() + timedelta(seconds=2))
    assert not outages.beat(PROCESS).clocks_renewed and left(days) == 5 * HOUR


def test_every_deadline_and_lease_follows_the_clock(db, django_assert_max_num_queries):
    with django_assert_max_num_queries(100) as sent:
        set_back.clock_set_back.send(HOUR)
    for model in set(apps.get_models()) - {Match}:
        for column in {field.name for field in model._meta.fields} & {"due_at", "leased_until", "paused_until"}:
            assert any(f'"{model._meta.db_table}" SET "{column}"' in query["sql"] for query in sent), (model, column)


def test_a_rates_period_does_not_grow_by_the_step(clock):
    assert [limits.allow(limits.PHRASES, 1) for _ in range(5)] == [True] * 4 + [False]
    clock.advance(-3600)
    assert limits.allow(limits.PHRASES, 1)


@pytest.mark.slow
def test_bots_play_on_in_a_running_server(servers):
    site = start_with_a_dial(servers(BASRA_TEMPO="0.5"))
    mona = Player(site, "mona")
    _, (own,) = start_match(mona, opponents="easy")
    own.play()
    set_back_an_hour(site)
    wait_until(lambda: "clock was set back" in site.log)
    own.play()
    assert own.play().ply >= 5
    assert mona.get("/healthz").status_code == 200 and site.log.count("clock was set back") == 1
