"""Analyses of ended matches, and uploaded records."""

from basra_site.web import moved

__getattr__ = moved.forwarder(__name__)
