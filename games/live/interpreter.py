"""Two of Python's defaults that would otherwise show in the time a move takes."""

import gc
import sys


def tune() -> None:
    # A collection takes longer the more sockets are open. Moves make no cycles, so the first threshold is above
    # what they hold at any moment; closed sockets do, so the others stay low. What start-up loaded is set aside.
    gc.collect()
    gc.freeze()
    gc.set_threshold(2_000, 5, 4)
    # A move lets go of the interpreter at every statement and write. By default a thread that is drawing a page
    # may then keep it for 5 ms each time.
    sys.setswitchinterval(0.002)
