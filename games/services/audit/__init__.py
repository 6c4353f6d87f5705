"""Checks stored results against the moves that they came from."""

from basra_site.web import moved

__getattr__ = moved.forwarder(__name__)
