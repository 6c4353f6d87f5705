"""Cards that play and score alike are one *kind*: the thirteen ranks, the joker, and three that a preset singles out.

A *key* is a set of cards as one integer, which counts each kind in three bits.
"""

from collections.abc import Iterable
from functools import lru_cache

from games.engine.cards import JOKER, KOMI, RANK, RANKS, Card
from games.engine.presets import Preset, Scoring
from games.engine.scoring import GOOD_TEN, card_line

from .greedy import CARD_WORTH

JACK_KIND, QUEEN_KIND, KING_KIND, JOKER_KIND, TWO_KIND, TEN_KIND, KOMI_KIND, KIND_COUNT = range(10, 18)
SWEEPERS = frozenset((JACK_KIND, JOKER_KIND, KOMI_KIND))

_UNITS = {Scoring.TALLY: 30, Scoring.HALVES: 50}
_POINTS_A_CARD = {Scoring.COUNT: 1, Scoring.HALVES: 5}


class Kinds:
    """One preset's kinds, and what they are worth."""

    def __init__(self, preset: Preset) -> None:
        self.preset = preset
        self.of = {card: _kind(preset, card) for card in RANK}
        self.cards = [[card for card in RANK if self.of[card] == kind] for kind in range(KIND_COUNT)]
        self.points = [_points(preset, cards[0]) if cards else 0 for cards in self.cards]
        self.points_a_card = _POINTS_A_CARD.get(preset.scoring, 0)
        # A card is worth its share of the most-cards prize. With no prize, 0.01 breaks ties for the larger capture.
        self.card_worth = CARD_WORTH * preset.most_cards / 30 or 0.01
        # The points that count as much as ten do in `classic`.
        self.unit = _UNITS.get(preset.scoring, 10)
        self._keys = {card: 1 << 3 * kind for card, kind in self.of.items()}

    def key(self, cards: Iterable[Card]) -> int:
        return sum(map(self._keys.__getitem__, cards))


# Bounded, since tables make up rules of their own.
@lru_cache(maxsize=64)
def kinds_of(preset: Preset) -> Kinds:
    return Kinds(preset)


def kinds_in(key: int) -> list[int]:
    return [kind for kind in range(KIND_COUNT) for _ in range(key >> 3 * kind & 7)]


def _kind(preset: Preset, card: Card) -> int:
    if card == preset.two:
        return TWO_KIND
    if card == GOOD_TEN and preset.scoring is Scoring.POINTS:
        return TEN_KIND
    if card == KOMI and preset.komi:
        return KOMI_KIND
    return JOKER_KIND if RANK[card] == JOKER else RANKS.index(RANK[card])


def _points(preset: Preset, card: Card) -> int:
    line = card_line(preset, card)
    return line.points if line and preset.scoring is Scoring.POINTS else 0
