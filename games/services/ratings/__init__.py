"""Ratings and careers, which are updated when a match ends."""

from basra_site.web import moved

__getattr__ = moved.forwarder(__name__)
