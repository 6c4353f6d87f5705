"""A card is a string code: `AS`, `10D`, `QC`, and the jokers `X1` to `X3`."""

import re
from collections.abc import Iterable

from .errors import N_, MalformedError
from .text import excerpt, tidy

Card = str
Cards = tuple[Card, ...]

SUITS = ("S", "H", "D", "C")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JACK, JOKER = "J", "X"
JOKERS = ("X1", "X2", "X3")
KOMI = "7D"

RANK = {rank + suit: rank for rank in RANKS for suit in SUITS} | dict.fromkeys(JOKERS, JOKER)
SUIT = {card: JOKER if rank == JOKER else card[-1] for card, rank in RANK.items()}
# Only the numerals have a value.
VALUE = {rank + suit: value for value, rank in enumerate(RANKS[:10], 1) for suit in SUITS}
ORDER = {card: position for position, card in enumerate(RANK)}

# A space is added after each suit symbol, so that 4♠5♦ is read as two cards.
_SUIT_SYMBOLS = {ord(symbol): f"{suit} " for symbol, suit in zip("♠♤♥♡♦♢♣♧", "SSHHDDCC", strict=True)}
_DETACHED_SUIT = re.compile(r"(?<=[0-9AJQKT]) ++(?=[SHDC]\b)")


def fresh_deck(ranks: Iterable[str] = RANKS, jokers: int = 0) -> Cards:
    ranks = tuple(ranks)
    return tuple(rank + suit for suit in SUITS for rank in ranks) + JOKERS[:jokers]


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort by rank, then by suit."""
    return tuple(sorted(cards, key=ORDER.__getitem__))


def words(text: str) -> list[str]:
    """Split typed cards into upper-case words with lettered suits."""
    return _DETACHED_SUIT.sub("", tidy(text).upper().translate(_SUIT_SYMBOLS)).replace(",", " ").split()


def card_from_word(word: str) -> Card:
    card = "10" + word[1:] if word.startswith("T") else word
    if card not in RANK:
        raise MalformedError(N_("“%(text)s” is not a card; cards look like AS, 10D or X1"), text=excerpt(word))
    return card


def parse_cards(text: str) -> Cards:
    return tuple(map(card_from_word, words(text)))


def parse_card(text: str) -> Card:
    return card_from_word(" ".join(words(text)))


def first_repeat(cards: Iterable[Card]) -> Card | None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None
