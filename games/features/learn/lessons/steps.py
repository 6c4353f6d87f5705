"""The shape of a lesson: a few set positions, each with one right move."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games import naming
from games.engine.basra import Basra
from games.engine.cards import Card, in_order, parse_cards
from games.engine.moves import Move, parse_move
from games.engine.presets import Preset
from games.engine.rounds import Round
from games.engine.rules import Rules
from games.engine.scoring import SideScore
from games.extension import pips


class Outcome(NamedTuple):
    # Untranslated. A card is written as [9H].
    words: str
    # The moves that follow, separated by commas.
    then: str = ""

    def line(self, first: Move) -> list[Move]:
        return [first, *(parse_move(text) for text in self.then.split(",") if text)]


@dataclass(frozen=True)
class Step:
    task: str
    floor: str
    hand: str
    theirs: str
    answer: str
    right: Outcome
    # By the card played.
    wrong: Mapping[Card, Outcome]
    preset: str = "classic"
    # The number of cards in each side's pile.
    piles: tuple[int, int] = (0, 0)
    # The rules that its words rely on, as `naming.differences_from` calls them.
    relies_on: tuple[str, ...] = ()
    # Takes its place for players whose jack makes no basra.
    without_jack_basra: "Step | None" = None
    # The two that scores, if not the preset's. It takes the place of 2S in the cards and the words.
    two: Card | None = None

    def for_players_of(self, own: Preset) -> "Step":
        if self.without_jack_basra and not own.jack_basra:
            return self.without_jack_basra
        if "two" in self.relies_on and own.two:
            return replace(self, floor=self.floor.replace("2S", own.two), two=own.two)
        return self

    def what_differs_in(self, own: Preset) -> str:
        differences = naming.differences_from(own, self.rules.preset)
        return " · ".join(words for key, words in differences.items() if key in self.relies_on)

    def told(self, words: str) -> SafeString:
        translated = gettext(words).replace("[2S]", f"[{self.two or '2S'}]")
        return mark_safe(re.sub(r"\[(\w+)]", lambda found: pips([found[1]]), escape(translated)))

    @property
    def rules(self) -> Rules:
        return Rules.of(self.preset, target=0, changes={"two": self.two})

    def game(self) -> Basra:
        rules, floor = self.rules, parse_cards(self.floor)
        hands = (in_order(parse_cards(self.hand)), in_order(parse_cards(self.theirs)))
        rest = [card for card in rules.fresh_deck() if card not in (*floor, *hands[0], *hands[1])][sum(self.piles) :]
        # A real stock holds whole deals.
        stock = tuple(rest[len(rest) % (2 * rules.preset.hand_size) :])
        scores = tuple(SideScore(cards=cards) for cards in self.piles)
        return Basra(rules, Round(rules, 0, 1, stock, hands, floor, (), (), 0), scores, (0, 0), (0, 0), (None, None))

    def is_right(self, move: Move) -> bool:
        return move == self.game().play(parse_move(self.answer)).last_move


class Lesson(NamedTuple):
    # Stored as progress, so never change one.
    slug: str
    title: str
    # Shown beside the title.
    card: Card
    steps: tuple[Step, ...]
