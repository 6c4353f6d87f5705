"""Keeps Python's cycle collector from stalling every table."""

import gc


def collect_less_often() -> None:
    """By default a full collection comes every few thousand moves, and takes longer the more sockets are open.

    Moves make no cycles, so little is lost by waiting. What start-up loaded is never garbage, and is not looked
    at again.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(5_000, 5, 20)
