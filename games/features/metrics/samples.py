"""Metrics that are sampled each second, so that moves are measured without doing any work for it.

A scrape reads only the latest samples, so it is answered even when the database is down.
"""

import time
from collections.abc import Iterator
from datetime import datetime

from django.db.models import Count, Max, Min
from prometheus_client import REGISTRY, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from games.extension import PATIENCE, Lane, in_database
from games.models import Match, Move, Seek, Status

from .traffic import WAIT_BUCKETS

MOVE_WAITS = Histogram(
    "basra_move_wait_seconds", "How long an empty job takes to pass through the queue of moves.", buckets=WAIT_BUCKETS
)


def read_site(now: datetime) -> list[Metric]:
    """These describe the whole site, so every process reports the same."""
    # Moves are never deleted, so the highest id counts them without reading them.
    # On PostgreSQL it includes any that were rolled back.
    moves = Move.objects.aggregate(id=Max("id"))["id"] or 0
    tables = GaugeMetricFamily("basra_site_tables", "Tables that have not ended.", labels=["status"])
    for status in (Status.WAITING, Status.PLAYING):
        tables.add_metric([status.value], Match.objects.filter(status=status).count())
    seeks = Seek.objects.filter(match=None, seen_at__gte=now - PATIENCE).aggregate(n=Count("id"), at=Min("started_at"))
    longest_wait = (now - (seeks["at"] or now)).total_seconds()
    return [
        CounterMetricFamily("basra_site_moves", "Moves stored, those of bots and timeouts included.", moves),
        tables,
        GaugeMetricFamily("basra_site_seekers", "People waiting in quick match.", seeks["n"]),
        GaugeMetricFamily("basra_site_seek_wait_seconds", "The longest current wait in quick match.", longest_wait),
    ]


class _Site(Collector):
    def __init__(self) -> None:
        self._latest: list[Metric] = []

    def sample(self, now: datetime) -> None:
        self._latest = read_site(now)

    def collect(self) -> Iterator[Metric]:
        yield from self._latest


async def time_the_queue_of_moves() -> None:
    began = time.monotonic()
    await in_database(lambda: None, lane=Lane.PLAY)
    MOVE_WAITS.observe(time.monotonic() - began)


site = _Site()
REGISTRY.register(site)
