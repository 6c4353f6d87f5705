"""The front page, the form for a new table, and quick match."""

from basra_site.web import moved

__getattr__ = moved.forwarder(__name__)
