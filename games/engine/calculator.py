"""Reads a typed card and floor, and scores their captures, for `basra capture` and the rules page."""

from .captures import Choice
from .cards import JOKERS, Card, Cards, first_repeat, fresh_deck, parse_card, parse_cards
from .errors import N_, MalformedError, RulesError
from .presets import Preset
from .scoring import capture_lines

LARGEST_FLOOR = 20
_LONGEST_TEXT = 1_000


def deck_of(preset: Preset) -> Cards:
    """Every card that this preset can use, including any jokers."""
    return fresh_deck(preset.ranks, len(JOKERS) if preset.house else 0)


def read_floor(preset: Preset, floor_text: str) -> Cards:
    if not preset.is_basra:
        raise RulesError(N_("Daq Arba' has no floor to capture from"))
    too_long = len(" ".join(floor_text.split())) > _LONGEST_TEXT
    floor = () if too_long else parse_cards(floor_text)
    if too_long or len(floor) > LARGEST_FLOOR:
        raise MalformedError(N_("a floor can hold at most %(most)s cards here"), most=LARGEST_FLOOR)
    _check_cards(preset, floor)
    return floor


def read_position(preset: Preset, floor_text: str, card_text: str) -> tuple[Cards, Card]:
    floor, card = read_floor(preset, floor_text), parse_card(card_text)
    _check_cards(preset, (*floor, card))
    return floor, card


def _check_cards(preset: Preset, cards: Cards) -> None:
    if repeat := first_repeat(cards):
        raise MalformedError(N_("%(card)s is there twice, and a deck has only one"), card=repeat)
    deck = deck_of(preset)
    if invalid := next((card for card in cards if card not in deck), None):
        raise RulesError(N_("these rules do not use %(card)s"), card=invalid)


def points_for(preset: Preset, card: Card, choice: Choice) -> int:
    """What the choice scores at once, its basra included."""
    return sum(line.points for line in capture_lines(preset, card, *choice))
