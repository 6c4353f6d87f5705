"""Prometheus metrics. No move passes through them, and without BASRA_METRICS_PORTS nothing is measured."""
