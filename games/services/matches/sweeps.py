"""For jobs that work through a list of matches, a few at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from games.engine.errors import UnknownRulesError

from .loading import locked
from .table import Table

MOST_AT_ONCE = 50


def sweep(match_ids: Iterable[int], act: Callable[[Table], object], most: int = MOST_AT_ONCE) -> bool:
    """Acts on each under its lock, and gives whether there may be more.

    One that this version cannot read is not counted, since it stays on the list and would keep out the rest.
    """
    done = 0
    for match_id in list(match_ids):
        with suppress(UnknownRulesError), locked(match_id) as table:
            act(table)
            done += 1
        if done == most:
            return True
    return False
