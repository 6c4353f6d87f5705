"""Matches against the regulars: starting and resuming them, whom to play, and a week away."""

from .choosing import regular_near
from .matches import start_match, unfinished_match

__all__ = ["regular_near", "start_match", "unfinished_match"]
