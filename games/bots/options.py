"""A seat's moves with what each gains at once, straight from the engine, for the players that do not search."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from games.engine.captures import Choice, choices
from games.engine.cards import Card
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.scoring import capture_lines

from .greedy import capture_worth, lay_worth
from .kinds import JOKER_KIND, KIND_COUNT, SWEEPERS, Kinds, kinds_in, kinds_of


class Option(NamedTuple):
    move: Move
    kind: int
    # The key of the floor that it leaves.
    after: int
    cards: int
    points: int
    basra: int
    worth: float


def option_of(view: Observation, move: Move, card_worth: float | None = None) -> Option:
    """The move is legal, and has its capture written out."""
    kinds = kinds_of(view.rules.preset)
    choice = next(each for each in view.choices(move.card) if each.takes == move.takes)
    return _option(kinds, kinds.key(view.floor), move.card, choice, card_worth or kinds.card_worth)


def options_of(view: Observation, card_worth: float | None = None) -> list[Option]:
    """Moves that differ only in the suits of plain cards are one option. Each card's richest comes first."""
    kinds = kinds_of(view.rules.preset)
    floor, found = kinds.key(view.floor), dict[tuple[int, int], Option]()
    for card in view.hand:
        ways = [_option(kinds, floor, card, choice, card_worth or kinds.card_worth) for choice in view.choices(card)]
        for option in sorted(ways, key=attrgetter("worth"), reverse=True):
            found.setdefault((option.kind, option.after), option)
    return list(found.values())


def _option(kinds: Kinds, floor: int, card: Card, choice: Choice, card_worth: float) -> Option:
    move, kind = Move(card, choice.takes), kinds.of[card]
    if not choice.takes:
        return Option(move, kind, floor + kinds.key([card]), 0, 0, 0, lay_worth(kinds.points[kind], kind in SWEEPERS))
    points = sum([line.points for line in capture_lines(kinds.preset, card, *choice)])
    cards = 1 + len(choice.takes)
    worth = capture_worth(points, cards, card_worth)
    return Option(move, kind, floor - kinds.key(choice.takes), cards, points, choice.basra, worth)


class Replies:
    """What the next player can expect to take, with a hand dealt at random from the cards that a seat has not seen."""

    def __init__(self, view: Observation, card_worth: float | None = None, unseen: Sequence[Card] = ()) -> None:
        """A forgetful player gives more cards as `unseen` than really are."""
        assert view.seat is not None
        rules = view.rules
        self._kinds = kinds_of(rules.preset)
        self._card_worth = card_worth or self._kinds.card_worth
        self._unseen = self._kinds.key(unseen := unseen or view.unseen())
        self._total = len(unseen)
        held = view.hand_sizes[(view.seat + 1) % rules.players]
        self.hand_size = held or min(view.stock_size, rules.preset.hand_size)

    def expected_worth(self, option: Option) -> float:
        left, nothing_better, expected = self._total, 1.0, 0.0
        for worth, kind, _ in self._captures_after(option):
            for _ in range(self._unseen >> 3 * kind & 7):
                held = nothing_better * min(1, self.hand_size / left)
                expected += held * worth
                nothing_better -= held
                left -= 1
        return expected

    def basras_after(self, option: Option) -> set[int]:
        """The kinds that would make a basra on the floor that it leaves, whoever holds them."""
        return {kind for _, kind, is_basra in self._captures_after(option) if is_basra}

    def _captures_after(self, option: Option) -> list[tuple[float, int, bool]]:
        just_laid = self._kinds.preset.restricted and not option.cards
        # A joker's many captures are the slowest to list.
        jokers = self._unseen >> 3 * JOKER_KIND & 7 > 0
        return _richest_captures(self._kinds, self._card_worth, option.after, just_laid, jokers)


@lru_cache(maxsize=20_000)
def _richest_captures(
    kinds: Kinds, card_worth: float, floor: int, just_laid: bool, jokers: bool
) -> list[tuple[float, int, bool]]:
    """The worth of each kind's best capture, the highest first, and whether it is a basra."""
    lying = kinds_in(floor)
    cards = tuple(kinds.cards[kind][lying[:index].count(kind)] for index, kind in enumerate(lying))
    found = []
    for kind in range(KIND_COUNT):
        if kinds.cards[kind] and (jokers or kind != JOKER_KIND):
            card = kinds.cards[kind][-1]
            ways = choices(kinds.preset, cards, card, just_laid=just_laid)
            if ways[0].takes:
                best = max((_option(kinds, floor, card, way, card_worth) for way in ways), key=attrgetter("worth"))
                found.append((best.worth, kind, best.basra > 0))
    return sorted(found, key=lambda each: -each[0])
