"""The shape of a lesson: a few set positions, each with one right move."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from games.engine.basra import Basra
from games.engine.cards import Card, in_order, parse_cards
from games.engine.moves import Move, parse_move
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

    def game(self) -> Basra:
        rules, floor = Rules.of(self.preset, target=0), parse_cards(self.floor)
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


def told(words: str) -> SafeString:
    return mark_safe(re.sub(r"\[(\w+)]", lambda found: pips([found[1]]), escape(gettext(words))))
