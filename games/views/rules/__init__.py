"""The rules page and its calculator."""

from basra_site.web import moved

__getattr__ = moved.forwarder(__name__)
