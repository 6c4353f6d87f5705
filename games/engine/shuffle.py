"""The verifiable shuffle, as specified in docs/fair-dealing.md."""

import hashlib
import hmac
import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from .cards import Cards
from .rules import Rules

SECRET_BYTES = 32
SEED = re.compile(r"[0-9a-f]{32}")


def commitment_of(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


class Shuffle(NamedTuple):
    secret: bytes
    # In seat order; empty for a bot, or for a browser that sent none.
    seeds: tuple[str, ...]

    @property
    def commitment(self) -> str:
        return commitment_of(self.secret)

    def deck(self, rules: Rules, round_number: int) -> Cards:
        cards, stream = list(rules.fresh_deck()), self._bytes(round_number)
        for i in range(len(cards) - 1, 0, -1):
            # Bytes from the limit up would favour the low positions.
            limit = 256 - 256 % (i + 1)
            j = next(byte for byte in stream if byte < limit) % (i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return tuple(cards)

    def _bytes(self, round_number: int) -> Iterator[int]:
        for block in count():
            message = "|".join(("basra-shuffle/1", str(round_number), str(block), *self.seeds))
            yield from hmac.digest(self.secret, message.encode(), "sha256")
