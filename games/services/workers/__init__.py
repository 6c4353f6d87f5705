"""The processes in which bots think and moves are graded."""

from basra_site.web import moved

__getattr__ = moved.forwarder(__name__)
