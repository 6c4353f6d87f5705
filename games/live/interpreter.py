"""Two of Python's defaults that would otherwise show in the time a move takes."""

import gc
import sys


def tune() -> None:
    # By default a full collection comes every few thousand moves, and takes longer the more sockets are open.
    # Moves make no cycles, so little is lost by waiting. What start-up loaded is never looked at again.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5_000, 5, 20)
    # A move lets go of the interpreter at every statement and write. By default a thread that is drawing a page
    # may then keep it for 5 ms each time.
    sys.setswitchinterval(0.001)
