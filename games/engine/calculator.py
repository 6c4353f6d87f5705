"""One card against any floor, as typed: for `basra capture` and the rules page."""

from .captures import Choice, choices
from .cards import JOKERS, Card, Cards, first_repeat, fresh_deck, parse_card, parse_cards
from .errors import N_, MalformedError, RulesError
from .presets import Preset

LARGEST_FLOOR = 20
_LONGEST_TEXT = 1_000


def read_position(preset: Preset, floor_text: str, card_text: str) -> tuple[Cards, Card]:
    if not preset.is_basra:
        raise RulesError(N_("Daq Arba' has no floor to capture from"))
    too_long = len(" ".join(floor_text.split())) > _LONGEST_TEXT
    floor = () if too_long else parse_cards(floor_text)
    if too_long or len(floor) > LARGEST_FLOOR:
        raise MalformedError(N_("a floor can hold at most %(most)s cards here"), most=LARGEST_FLOOR)
    card = parse_card(card_text)
    if repeat := first_repeat((*floor, card)):
        raise MalformedError(N_("%(card)s is there twice, and a deck has only one"), card=repeat)
    deck = fresh_deck(preset.ranks, len(JOKERS) if preset.house else 0)
    if stranger := next((one for one in (*floor, card) if one not in deck), None):
        raise RulesError(N_("these rules do not use %(card)s"), card=stranger)
    return floor, card


def calculate(preset: Preset, floor_text: str, card_text: str) -> list[Choice]:
    """The card's choices, the fullest first. A floor of two counts as just laid."""
    return choices(preset, *read_position(preset, floor_text, card_text), just_laid=True)
