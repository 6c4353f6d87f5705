"""A fast form of the rules for searching: floors as integers, and a cache of each card's moves on each floor.

Cards that play and score alike are one *kind*: the thirteen ranks, the joker, and the three cards that a
preset singles out. A floor's key counts each kind in three bits. Captures and their points come from the
engine, once for each floor and kind, so a search cannot drift from the rules.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import attrgetter
from weakref import WeakValueDictionary

from games.engine.captures import choices
from games.engine.cards import JOKER, KOMI, RANK, RANKS, Card, Cards
from games.engine.presets import Preset, Scoring
from games.engine.rules import Rules
from games.engine.scoring import GOOD_TEN, capture_lines, card_line

from .greedy import CARD_WORTH, capture_worth, lay_worth

JACK_KIND, JOKER_KIND, TWO_KIND, TEN_KIND, KOMI_KIND = 10, 13, 14, 15, 16
KINDS = range(17)
SWEEPERS = frozenset((JACK_KIND, JOKER_KIND, KOMI_KIND))
VALUE_OF = (*range(1, 11), 0, 0, 0, 0, 2, 10, 7)
# The kind that each kind plays like from a hand.
PLAYS_AS = (*range(14), 1, 9, KOMI_KIND)

_ONE = tuple(1 << 3 * kind for kind in KINDS)
# Set on a floor of two whose second card was just laid, where the preset's basra depends on that.
_JUST_LAID = 1 << 3 * len(KINDS)
# Limits each process's cache to some tens of megabytes.
MOST_FLOORS = 20_000
MOST_RULE_SETS = 64

# Moves are grouped into styles, by which `Habits` knows them.
_LAY, _LAY_POINTS, _BURN, _BASRA, _PLAIN_CAPTURE, _SWEEP = 0, 1, 2, 3, 4, 8
STYLES = 28
_WORTH = attrgetter("worth")


class Option:
    """One way to play one kind on one floor. `worth` ranks options by immediate gain."""

    __slots__ = ("after", "basra", "cards", "kind", "points", "style", "worth")

    def __init__(self, kind: int, after: int, cards: int, points: int, basra: int, worth: float, style: int) -> None:
        self.kind = kind
        self.after = after
        self.cards = cards
        self.points = points
        self.basra = basra
        self.worth = worth
        self.style = style


class Floor(dict[int, tuple[Option, ...]]):
    """A floor. It maps each kind to its options, sorted by `worth` with the highest first."""

    __slots__ = ("_captures", "_sums", "cards", "floors", "key", "kinds", "points", "size", "total")

    def __init__(self, floors: "Floors", key: int) -> None:
        self.floors, self.key = floors, key
        kinds: list[int] = []
        cards: list[Card] = []
        rest, sums = key & ~_JUST_LAID, 1
        while rest:
            kind = (rest.bit_length() - 1) // 3
            cards.append(floors.cards_of[kind][kinds.count(kind)])
            kinds.append(kind)
            sums |= sums << VALUE_OF[kind]
            rest -= _ONE[kind]
        self.kinds, self.cards, self.size, self._sums = tuple(kinds), tuple(cards), len(kinds), sums
        self.points = sum([floors.points_of[kind] for kind in kinds])
        self.total = _total(kinds)
        self._captures: tuple[Option, ...] | None = None

    @property
    def captures(self) -> tuple[Option, ...]:
        """The best capture of each kind that can capture, sorted by `worth` with the highest first."""
        if self._captures is None:
            found = [self[kind][0] for kind in self.floors.kinds if self._is_taken_by(kind)]
            self._captures = tuple(sorted(found, key=_WORTH, reverse=True))
        return self._captures

    def richest(self, hand: tuple[int, ...]) -> Option:
        """The greedy player's option: the first with the highest `worth`."""
        best = self[hand[0]][0]
        for kind in hand:
            if (option := self[kind][0]).worth > best.worth:
                best = option
        return best

    def __missing__(self, kind: int) -> tuple[Option, ...]:
        options = self[kind] = self._capture_options(kind) if self._is_taken_by(kind) else (self._lay_option(kind),)
        return options

    def _is_taken_by(self, kind: int) -> bool:
        if kind in SWEEPERS:
            return self.size > 0
        return bool(self._sums >> VALUE_OF[kind] & 1) if VALUE_OF[kind] else kind in self.kinds

    def _lay_option(self, kind: int) -> Option:
        after = (self.key & ~_JUST_LAID) + _ONE[kind]
        if self.size == 1 and self.floors.preset.restricted:
            after |= _JUST_LAID
        points, burns = self.floors.points_of[kind], kind in SWEEPERS
        style = _BURN if burns else _LAY_POINTS if points else _LAY
        exposed = not self.size or bool(self.total and 0 < VALUE_OF[kind] <= 10 - self.total)
        return Option(kind, after, 0, 0, 0, lay_worth(points, burns), 2 * style + exposed)

    def _capture_options(self, kind: int) -> tuple[Option, ...]:
        floors = self.floors
        card = floors.cards_of[kind][-1]
        options: dict[int, Option] = {}
        for takes, basra in choices(floors.preset, self.cards, card, just_laid=self.key >= _JUST_LAID):
            left = [floors.kind_of[other] for other in self.cards if other not in takes]
            after, cards = sum([_ONE[other] for other in left]), len(takes) + 1
            points = sum([line.points for line in capture_lines(floors.preset, card, takes, basra)])
            haul = len(takes) + self.points - sum([floors.points_of[other] for other in left])
            if basra:
                style = _BASRA
            elif kind in SWEEPERS:
                style = _SWEEP + min(haul - 1, 5)
            else:
                style = _PLAIN_CAPTURE + min(haul + floors.points_of[kind] - 1, 3)
            exposed = len(left) == 1 or 0 < _total(left) <= 10
            worth = capture_worth(points, cards, floors.card_worth)
            options[after] = Option(kind, after, cards, points, basra, worth, 2 * style + exposed)
        return tuple(sorted(options.values(), key=_WORTH, reverse=True))


class Floors(dict[int, Floor]):
    """One preset's floors by key, made when first asked for."""

    held = 0

    def __init__(self, preset: Preset, jokers: bool) -> None:
        self.preset = preset
        self.kind_of = {card: _kind(preset, card) for card in RANK}
        self.cards_of = [[card for card in RANK if self.kind_of[card] == kind] for kind in KINDS]
        self.kinds = [kind for kind in KINDS if self.cards_of[kind] and (jokers or kind != JOKER_KIND)]
        self.points_of = [_card_points(preset, cards[0]) if cards else 0 for cards in self.cards_of]
        self.points_a_card = {Scoring.COUNT: 1, Scoring.HALVES: 5}.get(preset.scoring, 0)
        # A card is worth its share of the most-cards prize. With no prize, 0.01 breaks ties for the larger capture.
        self.card_worth = CARD_WORTH * preset.most_cards / 30 or 0.01

    def __missing__(self, key: int) -> Floor:
        if Floors.held >= MOST_FLOORS:
            for floors in list(_IN_USE.values()):
                floors.clear()
            Floors.held = 0
        Floors.held += 1
        floor = self[key] = Floor(self, key)
        return floor

    def key_of(self, cards: Iterable[Card]) -> int:
        return sum([_ONE[self.kind_of[card]] for card in cards])

    def of(self, cards: Cards, just_laid: bool) -> Floor:
        flagged = just_laid and len(cards) == 2 and self.preset.restricted
        return self[self.key_of(cards) | _JUST_LAID * flagged]

    def option(self, floor: Floor, card: Card, takes: Cards) -> Option:
        """The option that corresponds to a legal move."""
        options = floor[self.kind_of[card]]
        if len(options) == 1:
            return options[0]
        after = (floor.key & ~_JUST_LAID) - self.key_of(takes)
        return next(option for option in options if option.after == after)

    def leftover_points(self, floor: Floor) -> int:
        """What this floor scores for the last side to capture."""
        return floor.points + self.points_a_card * floor.size


_IN_USE: WeakValueDictionary[int, Floors] = WeakValueDictionary()


def floors_of(rules: Rules) -> Floors:
    # A joker's many captures are the slowest to list, so decks without jokers get a separate cache.
    return _floors_of(rules.preset, rules.jokers > 0)


# Bounded, since tables make up rules of their own.
@lru_cache(maxsize=MOST_RULE_SETS)
def _floors_of(preset: Preset, jokers: bool) -> Floors:
    floors = Floors(preset, jokers)
    _IN_USE[id(floors)] = floors
    return floors


def _kind(preset: Preset, card: Card) -> int:
    if card == preset.two:
        return TWO_KIND
    if card == GOOD_TEN and preset.scoring is Scoring.POINTS:
        return TEN_KIND
    if card == KOMI and preset.komi:
        return KOMI_KIND
    return JOKER_KIND if RANK[card] == JOKER else RANKS.index(RANK[card])


def _card_points(preset: Preset, card: Card) -> int:
    line = card_line(preset, card)
    return line.points if line and preset.scoring is Scoring.POINTS else 0


def _total(kinds: list[int]) -> int:
    """The sum of a floor that is all numerals, or else 0."""
    values = [VALUE_OF[kind] for kind in kinds]
    return sum(values) if all(values) else 0
