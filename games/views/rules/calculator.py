"""The capture calculator: a position from the page's address, and what the engine makes of it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from games.engine.calculator import points_for, read_floor, read_position
from games.engine.captures import choices
from games.engine.cards import JOKERS, RANK, RANKS, SUITS, Card, Cards, parse_card, parse_cards
from games.engine.errors import N_, BasraError, MalformedError
from games.engine.own_rules import Value, changes_in, changes_of, with_changes
from games.engine.presets import DEFAULT_PRESET, Preset
from games.engine.rules import preset_named
from games.naming import error_text
from games.views.common.your_game import CHOICES

OUTCOMES_SHOWN = 12
OPENING_FLOOR, OPENING_CARD = "AS 2H 4C 5D", "7H"
LONGEST_TEXT = 2_000


class Outcome(NamedTuple):
    takes: Cards
    basra: int
    points: int


def outcomes(preset: Preset, floor: Cards, card: Card) -> list[Outcome]:
    return [Outcome(*choice, points_for(preset, card, choice)) for choice in choices(preset, floor, card)]


def address_of(preset: Preset, floor: str, card: str) -> str:
    query = {"preset": preset.name, **changes_of(preset), "floor": floor, "card": card}
    return f"{reverse('rules')}?{urlencode(query)}#calculator"


@dataclass
class Calculator:
    floor_text: str
    card_text: str
    preset: Preset = DEFAULT_PRESET
    floor: Cards = ()
    card: Card = ""
    outcomes: list[Outcome] = field(default_factory=list)
    error: str = ""

    preset_names = tuple(CHOICES)
    # A joker closes each of the first three rows.
    suits = tuple((suit, (*(rank + suit for rank in RANKS), *JOKERS[row : row + 1])) for row, suit in enumerate(SUITS))

    @classmethod
    def from_query(cls, query: QueryDict, own: Preset) -> "Calculator":
        """The floor comes as one typed value, or as one value for each card tapped.

        It opens under the player's `own` rules, but a link to a position means the same to everyone.
        """
        if "floor" in query or "card" in query:
            floor = " ".join(" ".join(query.getlist("floor")).split())
            calculator = cls(floor, query.get("card", "").strip())
            usual = DEFAULT_PRESET
        else:
            calculator = cls(OPENING_FLOOR, OPENING_CARD)
            usual = own
        try:
            calculator._work_out(query.get("preset") or usual.name, changes_in(query))
        except BasraError as error:
            calculator.error = error_text(error)
        return calculator

    def _work_out(self, preset_name: str, changes: dict[str, object]) -> None:
        if max(len(self.floor_text), len(self.card_text)) > LONGEST_TEXT:
            raise MalformedError(N_("the calculator reads at most %(most)s characters in a box"), most=LONGEST_TEXT)
        # The cards of a refused position stay picked, so that one tap can put it right.
        with suppress(BasraError):
            self.floor = parse_cards(self.floor_text)
        with suppress(BasraError):
            self.card = parse_card(self.card_text)
        self.preset = with_changes(preset_named(preset_name), changes)
        if self.card_text:
            self.outcomes = outcomes(self.preset, *read_position(self.preset, self.floor_text, self.card_text))
        else:
            read_floor(self.preset, self.floor_text)

    @property
    def shown(self) -> list[Outcome]:
        """A long list loses the captures that differ from an earlier one only in suits, and then its tail."""
        if len(self.outcomes) <= OUTCOMES_SHOWN:
            return self.outcomes
        distinct: dict[tuple[int | str, ...], Outcome] = {}
        for outcome in self.outcomes:
            distinct.setdefault((outcome.points, *(RANK[card] for card in outcome.takes)), outcome)
        return list(distinct.values())[:OUTCOMES_SHOWN]

    @property
    def changes(self) -> dict[str, Value]:
        return changes_of(self.preset)

    @property
    def address(self) -> str:
        return address_of(self.preset, self.floor_text, self.card_text)

    @property
    def empty_address(self) -> str:
        return address_of(self.preset, "", "")
