"""How other players choose their moves, and what a move gives away about the rest of the hand.

Two small fitted networks do this. Both are told only what the whole table has seen. Changing their inputs means
fitting again.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import copysign, exp, log, sqrt
from operator import mul
from typing import NamedTuple

from games.engine.rules import Rules

from .floors import PLAYS_AS, STYLES, TEN_KIND, TWO_KIND, Floor, Option
from .network import Inputs, Network
from .position import Hand, Position
from .units import points_unit

# A planner looks far ahead, a grabber takes the most at once, a counter considers only the next reply, and a
# tactician plays the present hands out in its head.
PLANNER, GRABBER, COUNTER, TACTICIAN = TEMPERAMENTS = range(4)

# Where each block of inputs starts: first those of both networks, then those of `appeal`, then those of `tells`.
HAND_SIZE, FLOOR_SIZE, SEATING, CONTEXT, KIND, COPIES, STYLE = 0, 6, 12, 16, 22, 39, 44
LEFT, GAIN, RISK, APPEAL_INPUTS = 72, 76, 78, 82
PLAYED, CLUE, TEMPERAMENT, PASSED_OVER, ODDS, TELLS_INPUTS = 72, 100, 129, 133, 135, 136
# No output counts for more than this in log-odds, so nothing is ever certain.
MOST_LOG_ODDS = 30.0
# Where the factors for holding a pair start among the outputs of `appeal`.
_PAIR = len(TEMPERAMENTS)


class Scene(NamedTuple):
    """What everyone knows when a seat is about to play, apart from the floor."""

    rules: Rules
    # How many of each kind are in the hands and the stock.
    unplayed: Sequence[int]
    hand_size: int
    is_dealer: bool
    # The side's cards this round, less the most of any other side.
    card_lead: int

    @classmethod
    def of(cls, position: Position, seat: int) -> "Scene":
        unplayed, rules = [*position.unseen], position.rules
        for hand in (position.hand, position.buried, *[position.known[other] for other in position.others]):
            for kind in hand:
                unplayed[kind] += 1
        is_dealer = (seat + 1) % rules.players == position.leader
        return cls(rules, unplayed, position.hand_sizes[seat], is_dealer, lead_of(position.cards, rules.side_of(seat)))


def lead_of(cards: list[int], side: int) -> int:
    return cards[side] - max(cards[:side] + cards[side + 1 :])


def clue(floor: Floor, played: Option, kind: int) -> int:
    """The style of this kind's best move, or the extra index `STYLES` if it plays like the card that was played."""
    return STYLES if PLAYS_AS[kind] == PLAYS_AS[played.kind] else floor[kind][0].style


def _odds(log_odds: float) -> float:
    return exp(log_odds if abs(log_odds) < MOST_LOG_ODDS else copysign(MOST_LOG_ODDS, log_odds))


# A search asks about the same sampled hands for each of its moves.
@lru_cache(maxsize=1024)
def _pairing(hand: Hand) -> list[tuple[int, bool]]:
    """Each card, and whether the hand has another that plays like it."""
    ranks = [PLAYS_AS[kind] for kind in hand]
    return [(kind, ranks.count(PLAYS_AS[kind]) > 1) for kind in hand]


class Habits(NamedTuple):
    # For each temperament, the log-odds that a card is played; then what holding a pair of it adds.
    appeal: Network
    # How a move changes the log-odds that a card is in the hand.
    tells: Network


class Turn:
    """Another seat's turn, as its habits describe it. Each kind is rated when first asked for."""

    def __init__(self, habits: Habits, scene: Scene, floor: Floor) -> None:
        self.habits, self.scene, self.floor = habits, scene, floor
        rules, self._total = scene.rules, sum(scene.unplayed)
        self._unit = points_unit(rules.preset)
        self._replies = scene.hand_size - scene.is_dealer or rules.preset.hand_size
        margin = max(-1, min(1, scene.card_lead / sqrt(self._total + floor.size) / 2))
        prize = min(1, rules.preset.most_cards / 30)
        context = (scene.is_dealer, self._total / 48, self._total <= 16, prize, prize * margin, prize * abs(margin))
        self.shared: Inputs = [
            (HAND_SIZE + scene.hand_size - 1, 1),
            (FLOOR_SIZE + min(floor.size, 5), 1),
            (SEATING + rules.players - 2 + rules.teams, 1),
            *enumerate(context, CONTEXT),
        ]
        self._begun = habits.appeal.begin(self.shared)
        self._copies = [*scene.unplayed]
        for special in (TWO_KIND, TEN_KIND):
            self._copies[PLAYS_AS[special]] += scene.unplayed[special]
        self._appeals: dict[int, list[float]] = {}

    def appeal(self, kind: int) -> list[float]:
        """The odds of playing this kind for each temperament, then the factors for holding a pair."""
        if kind not in self._appeals:
            outputs = self.habits.appeal.outputs(self._begun, self.appeal_inputs(kind))
            self._appeals[kind] = [*map(_odds, outputs)]
        return self._appeals[kind]

    def odds(self, hand: Hand, temperament: int) -> list[float]:
        """The odds that each card of this hand is the one played."""
        odds = []
        for kind, is_paired in _pairing(hand):
            appeal = self._appeals.get(kind) or self.appeal(kind)
            odds.append(appeal[temperament] * appeal[temperament + _PAIR] if is_paired else appeal[temperament])
        return odds

    def odds_after(self, played: Option, temperament: list[float], odds: list[float]) -> list[float]:
        """Each kind's odds of being in the hand once this move is made. They average 1 over the unplayed cards."""
        tells, left = self.habits.tells, [*self.scene.unplayed]
        left[played.kind] -= 1
        begun = tells.begin([*self.shared, (PLAYED + played.style, 1), *enumerate(temperament, TEMPERAMENT)])
        updated = [*odds]
        for kind, count in enumerate(left):
            if count:
                (change,) = tells.outputs(begun, self.tells_inputs(played, kind, temperament, odds[kind]))
                updated[kind] *= _odds(change)
        scale = sum(left) / (sum(map(mul, left, updated)) or 1)
        return [each * scale if count else 1.0 for each, count in zip(updated, left, strict=True)]

    def appeal_inputs(self, kind: int) -> Inputs:
        option = self.floor[kind][0]
        left = self.floor.floors[option.after]
        return [
            (KIND + kind, 1),
            (COPIES + self._copies[PLAYS_AS[kind]], 1),
            (STYLE + option.style, 1),
            (LEFT + min(left.size, 3), 1),
            (GAIN, option.points / self._unit),
            (GAIN + 1, option.cards / 4),
            *enumerate(self._risk(left, kind), RISK),
        ]

    def tells_inputs(self, played: Option, kind: int, temperament: list[float], odds: float) -> Inputs:
        # How likely the player was to prefer the card played to this one.
        passed_over = 0.0
        for chance, chosen, other in zip(temperament, self.appeal(played.kind), self.appeal(kind), strict=False):
            passed_over += chance * chosen / (chosen + other)
        return [
            (KIND + kind, 1),
            (COPIES + self._copies[PLAYS_AS[kind]], 1),
            # What the card could do next shows what the player may have been preparing.
            (STYLE + self.floor.floors[played.after][kind][0].style, 1),
            (CLUE + clue(self.floor, played, kind), 1),
            (PASSED_OVER, passed_over),
            (PASSED_OVER + 1, log(passed_over + 0.01) / 2),
            (ODDS, log(odds + 0.01) / 2),
        ]

    def _risk(self, floor: Floor, played: int) -> tuple[float, ...]:
        """A random hand's best capture on this floor: its points and cards, and the chance of a basra and of any."""
        unplayed, total, size = self.scene.unplayed, self._total - 1, self._replies
        points = cards = basra = 0.0
        rest, nothing_better = total, 1.0
        for capture in floor.captures:
            if (count := unplayed[capture.kind] - (capture.kind == played)) > 0:
                rest -= count
                chance = nothing_better - (rest / total) ** size
                nothing_better -= chance
                points += chance * capture.points
                cards += chance * capture.cards
                if capture.basra:
                    basra += chance
        return 4 * points / self._unit, cards, 4 * basra, 2 - 2 * nothing_better
