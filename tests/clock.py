import time

import pytest


class Clock:
    def __init__(self):
        self.now = int(time.time())

    def advance(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    """Stops `time.time`, which the rate limits and the cache read."""
    stopped = Clock()
    monkeypatch.setattr(time, "time", lambda: float(stopped.now))
    return stopped
