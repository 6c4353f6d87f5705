"""The stream's pace, on a clock that moves only while it sleeps."""

import asyncio
import threading
from collections import deque

import pytest

from games.features.api import giving_way
from games.live import database


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def process_time(self):
        return 0

    thread_time = process_time


@pytest.mark.parametrize(("is_busy", "seconds"), [(False, 0), (True, 2 + giving_way.MOST_AHEAD_SECONDS)])
def test_it_waits_only_for_moves_and_keeps_its_rate_through_endless_ones(monkeypatch, is_busy, seconds):
    monkeypatch.setattr(giving_way, "time", clock := Clock())
    monkeypatch.setattr(giving_way, "is_move_under_way", lambda: is_busy)
    pace = giving_way.Pace(500)
    for _ in range(25):
        with pace.working():
            for _ in range(10):
                pace.after(4)
    assert clock.now == pytest.approx(seconds, abs=0.03)


@pytest.mark.django_db(transaction=True)
def test_a_move_is_under_way_until_it_is_answered(monkeypatch):
    monkeypatch.setattr(database, "_latest_moves", deque())

    async def seen_in(lane):
        release = threading.Event()
        job = database.in_database(release.wait, lane=lane)
        meanwhile = database.is_move_under_way()
        release.set()
        await job
        return meanwhile, database.is_move_under_way()

    assert asyncio.run(seen_in(database.Lane.PLAY)) == (True, False)
    assert asyncio.run(seen_in(database.Lane.ORDINARY)) == (False, False)
