"""Prometheus metrics. Nothing imports this package unless BASRA_METRICS_PORTS is set, and no move passes through it."""

from collections.abc import Sequence

from prometheus_client import disable_created_metrics

from . import listener, samples


def start(ports: Sequence[int]) -> None:
    """Call it before the periodic jobs start."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    samples.start()
    listener.start(ports)
