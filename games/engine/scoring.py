"""What a round's captures are worth, item by item."""

from enum import StrEnum
from typing import NamedTuple

from .cards import JACK, JOKER, RANK, Card, Cards
from .presets import Preset, Scoring
from .rounds import Play
from .rules import Rules

GOOD_TEN = "10D"


class Item(StrEnum):
    BASRAS = "basras"
    ACES = "aces"
    JACKS = "jacks"
    TWO = "two"
    TEN = "ten"
    MOST_CARDS = "most_cards"
    CARDS = "cards"
    CAPTURES = "captures"
    JACK_CAPTURES = "jack_captures"
    JOKER_CAPTURES = "joker_captures"
    JACK_CARDS = "jack_cards"
    JOKER_CARDS = "joker_cards"


_TALLY = {JACK: (Item.JACK_CAPTURES, 20), JOKER: (Item.JOKER_CAPTURES, 30)}
_HALVES = {JACK: (Item.JACK_CARDS, 10), JOKER: (Item.JOKER_CARDS, 15)}


class Line(NamedTuple):
    item: Item
    times: int
    points: int


class SideScore(NamedTuple):
    """One side's round, finished or so far."""

    lines: tuple[Line, ...] = ()
    points: int = 0
    cards: int = 0
    # The card that made each basra, in the order made.
    basras: Cards = ()

    def plus(self, earned: list[Line], cards: int = 0, basras: Cards = ()) -> "SideScore":
        lines = {line.item: line for line in self.lines}
        for item, times, points in earned:
            if had := lines.get(item):
                lines[item] = Line(item, had.times + times, had.points + points)
            else:
                lines[item] = Line(item, times, points)
        total = self.points + sum(line.points for line in earned)
        return SideScore(tuple(lines.values()), total, self.cards + cards, self.basras + basras)


class RoundScore(NamedTuple):
    number: int
    sides: tuple[SideScore, ...]
    # What was left on the floor, and the side that got it for capturing last.
    leftover: Cards
    leftover_side: int | None
    # The most-cards prize that is carried over to the next round after a tie.
    carried: int


def card_line(preset: Preset, card: Card) -> Line | None:
    """What this card is worth in a pile under points scoring."""
    if RANK[card] == "A":
        return Line(Item.ACES, 1, 1)
    if RANK[card] == JACK:
        return Line(Item.JACKS, 1, 1)
    if card == preset.two:
        return Line(Item.TWO, 1, 2)
    return Line(Item.TEN, 1, 3) if card == GOOD_TEN else None


def pile_lines(preset: Preset, cards: Cards) -> list[Line]:
    if preset.scoring is Scoring.POINTS:
        return [line for card in cards if (line := card_line(preset, card))]
    if preset.scoring is Scoring.TALLY:
        return []
    return [Line(Item.CARDS, len(cards), len(cards) * (5 if preset.scoring is Scoring.HALVES else 1))]


def capture_lines(preset: Preset, card: Card, takes: Cards, basra: int) -> list[Line]:
    """What one move scores immediately. The prize for most cards is awarded when the round ends."""
    if not takes:
        return []
    won = (card, *takes)
    lines = [Line(Item.BASRAS, 1, basra)] if basra else []
    if preset.scoring is Scoring.TALLY:
        item, points = _TALLY.get(RANK[card], (Item.CAPTURES, 10))
        return [*lines, Line(item, 1, points)]
    if preset.scoring is Scoring.HALVES and RANK[card] in _HALVES:
        item, each = _HALVES[RANK[card]]
        return [*lines, Line(item, len(won), each * len(won))]
    return lines + pile_lines(preset, won)


def after_play(rules: Rules, scores: tuple[SideScore, ...], play: Play) -> tuple[SideScore, ...]:
    if not play.takes:
        return scores
    side = rules.side_of(play.seat)
    earned = capture_lines(rules.preset, play.card, play.takes, play.basra)
    score = scores[side].plus(earned, 1 + len(play.takes), (play.card,) if play.basra else ())
    return (*scores[:side], score, *scores[side + 1 :])


def close_round(
    rules: Rules, number: int, scores: tuple[SideScore, ...], plays: tuple[Play, ...], stake: int
) -> RoundScore:
    """Award the cards left on the floor, then the prize for most cards, which is worth `stake`."""
    sides, leftover = list(scores), plays[-1].floor_after
    taker = next((rules.side_of(play.seat) for play in reversed(plays) if play.takes), None)
    if leftover and taker is not None:
        sides[taker] = sides[taker].plus(pile_lines(rules.preset, leftover), len(leftover))

    most = max(side.cards for side in sides)
    leaders = [index for index, side in enumerate(sides) if side.cards == most]
    if stake and len(leaders) == 1:
        sides[leaders[0]] = sides[leaders[0]].plus([Line(Item.MOST_CARDS, 1, stake)])
    carried = stake if rules.preset.carried and len(leaders) > 1 else 0
    return RoundScore(number, tuple(sides), leftover, taker, carried)
