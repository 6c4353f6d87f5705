"""Time and chance, both under the simulation's control. Set this up before Django is."""

import os
import random
import time

import time_machine


class Clock:
    def __init__(self, start):
        self._elapsed = 0.0
        self._traveller = time_machine.travel(start, tick=False).start()
        # The event loop's timers follow this, and so do the pauses of periodic jobs.
        time.monotonic = lambda: self._elapsed

    def move(self, length):
        self._traveller.shift(length)
        self._elapsed += length.total_seconds()


def seed_secrets(seed):
    """Codes, session keys and shuffles all come from `secrets`, which reads `_urandom`."""
    dice, start = random.Random(seed), random.Random.seed
    os.urandom = random._urandom = dice.randbytes
    random.Random.seed = lambda self, a=None, version=2: start(self, dice.random() if a is None else a, version)
