"""A move and its written form: `9H x 4S 5D`, `KC`, or `flip` in Daq Arba'."""

import re
from functools import lru_cache
from typing import NamedTuple

from .cards import Card, Cards, card_from_word, first_repeat, words
from .errors import N_, MalformedError
from .text import excerpt

LONGEST_MOVE = 500

# The x of a capture, typed without its spaces, as in 9Hx4S 5D; X1 to X3 are jokers instead.
_UNSPACED_CAPTURE = re.compile(r"([0-9AJQKT]+[SHDC]|X[123]) ?X(?![123]( |$)) ?(.+)")


class Move(NamedTuple):
    card: Card
    takes: Cards = ()

    def __str__(self) -> str:
        return f"{self.card} x {' '.join(self.takes)}" if self.takes else self.card


FLIP = Move("flip")


# Replaying stored matches reads the same few moves over and over.
@lru_cache(maxsize=4096)
def parse_move(text: str) -> Move:
    """Read a move as people type it. The captured cards may be omitted; the game fills them in."""
    if len(text) > LONGEST_MOVE:
        raise _malformed(text)
    parts = words(text.replace("×", " x "))
    if parts == ["FLIP"]:
        return FLIP
    if "X" not in parts and (unspaced := _UNSPACED_CAPTURE.fullmatch(" ".join(parts))):
        parts = [unspaced[1], "X", *unspaced[3].split()]
    match parts:
        case [card]:
            return Move(card_from_word(card))
        case [card, "X", _, *_]:
            move = Move(card_from_word(card), tuple(map(card_from_word, parts[2:])))
        case _:
            raise _malformed(text)
    if repeat := first_repeat((move.card, *move.takes)):
        raise MalformedError(N_("the move names %(card)s twice"), card=repeat)
    return move


def _malformed(text: str) -> MalformedError:
    return MalformedError(N_("“%(text)s” is not a move; moves look like KC or 9H x 4S 5D"), text=excerpt(text))
