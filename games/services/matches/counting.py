"""Decides which matches count. Every figure asks here, whether it is stored or worked out for a page.

A void match counts for nothing. A career also leaves out aborted matches, and those of an origin that says so.
"""

from django.db.models import Q

from games.models import Match, Result, Seat

from .origins import known_origin, origins_outside_careers


def not_void(path: str = "") -> Q:
    """`path` leads from the rows to their match, as "match__" does. A row that has no match passes."""
    return Q(**{f"{path}voided_at": None})


def counted_seats(path: str = "") -> Q:
    """The seats of finished matches that are not void. `path` leads from other rows to their seat."""
    return Q(**{f"{path}result__in": (Result.WIN, Result.DRAW, Result.LOSS)}) & not_void(f"{path}match__")


def career_seats() -> Q:
    return counted_seats() & ~Q(match__origin__in=origins_outside_careers())


def is_in_career(seat: Seat, match: Match) -> bool:
    """The same as `career_seats`, for an ended seat that has been read."""
    return seat.result != Result.ABORTED and not match.voided_at and known_origin(match.origin).counts_in_careers
