"""Makes full garbage collections rare, since they would show in the time a move takes.

With the usual thresholds, 2,000 sockets that connect together wait 14% longer for their tables.
"""

import gc


def tune() -> None:
    # A collection takes longer the more sockets are open. Moves make no cycles, so the first threshold is above
    # what they hold at any moment; closed sockets do, so the others stay low. What start-up loaded is set aside.
    gc.collect()
    gc.freeze()
    gc.set_threshold(2_000, 5, 4)
