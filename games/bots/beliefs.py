"""Estimates the other players' hands from the moves that they made and the captures that they did not make.

No card is ever ruled out, because a player may lay a card while holding a capture. How much a move reveals
depends on the player's *temperament*, or way of playing. That is estimated from the round's earlier deals,
whose hands are fully known by now.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, inf, log
from random import Random
from typing import NamedTuple

from games.engine.observation import Observation
from games.engine.rounds import just_laid

from .floors import KINDS, PLAYS_AS, STYLES, Floor, Floors, Option
from .position import Hand, Position

# A planner looks ahead, a grabber takes the most at once, and a counter considers only the next reply.
PLANNER, GRABBER, COUNTER = TEMPERAMENTS = range(3)
# The prior probability of each temperament.
STRANGER = (0.5, 0.25, 0.25)
# Added to every move's likelihood, so that one surprising move does not decide a player's temperament.
WHIM = 0.01


class Habits(NamedTuple):
    """Fitted log-odds. Both tables are indexed first by temperament."""

    # The log-odds that a move is chosen, indexed by its style.
    appeal: list[list[float]]
    # The log-odds that a card is in the hand, indexed by the style played and then by `clue`.
    tells: list[list[list[float]]]


class Choice(NamedTuple):
    """A move, with the floor and hand it was chosen from. `hand` is complete only once its deal is over."""

    seat: int
    deal: int
    floor: Floor
    option: Option
    hand: Hand

    def styles(self) -> list[int]:
        played = self.option
        return [played.style if kind == played.kind else self.floor[kind][0].style for kind in self.hand]


def choices_made(view: Observation, floors: Floors) -> list[Choice]:
    """The other seats' moves this round."""
    made = []
    hands: dict[tuple[int, int], Hand] = {}
    for index, play in reversed(list(enumerate(view.plays))):
        if play.seat != view.seat:
            floor = floors.of(play.floor_before, just_laid(view.plays[:index]))
            option = floors.option(floor, play.card, play.takes)
            hand = hands[play.seat, play.deal] = (option.kind, *hands.get((play.seat, play.deal), ()))
            made.append(Choice(play.seat, play.deal, floor, option, hand))
    return made[::-1]


def clue(floor: Floor, played: Option, kind: int) -> int:
    """The style of this kind's best move, or the extra index `STYLES` if it plays like the card that was played."""
    return STYLES if PLAYS_AS[kind] == PLAYS_AS[played.kind] else floor[kind][0].style


@dataclass(slots=True)
class Beliefs:
    habits: Habits
    # For each seat: the probability of each temperament, and the odds of each kind relative to a random deal.
    temperaments: list[list[float]]
    odds: list[list[float]]

    @classmethod
    def of(cls, view: Observation, floors: Floors, habits: Habits) -> "Beliefs":
        seats = range(view.rules.players)
        made = choices_made(view, floors)
        fits = [list(STRANGER) for _ in seats]
        for choice in made:
            if choice.deal < view.deal and len(choice.hand) > 1:
                styles, copies = choice.styles(), choice.hand.count(choice.option.kind)
                for temperament, appeal in enumerate(habits.appeal):
                    share = exp(appeal[choice.option.style]) / sum([exp(appeal[style]) for style in styles])
                    fits[choice.seat][temperament] *= WHIM + copies * share
        temperaments = [[fit / sum(seat_fits) for fit in seat_fits] for seat_fits in fits]
        beliefs = cls(habits, temperaments, [[1.0] * len(KINDS) for _ in seats])
        for choice in made:
            if choice.deal == view.deal:
                beliefs = beliefs.after(choice.seat, choice.floor, choice.option)
        return beliefs

    def after(self, seat: int, floor: Floor, played: Option) -> "Beliefs":
        a, b, c = self.temperaments[seat]
        tells_a, tells_b, tells_c = [tells[played.style] for tells in self.habits.tells]
        odds = [*self.odds]
        updated = odds[seat] = [*odds[seat]]
        for kind in floor.floors.kinds:
            seen = clue(floor, played, kind)
            updated[kind] *= exp(a * tells_a[seen] + b * tells_b[seen] + c * tells_c[seen])
        return Beliefs(self.habits, self.temperaments, odds)

    def next_hand(self, position: Position, seat: int) -> tuple[list[float], int]:
        """Each kind's share of the hand that this seat will next play from, and the size of that hand."""
        size, unseen = position.hand_sizes[seat], position.unseen
        if not size:
            if not position.stock_size or not (total := sum(unseen)):
                return [0.0] * len(KINDS), 0
            return [count / total for count in unseen], position.rules.preset.hand_size
        weights = [count * odds for count, odds in zip(unseen, self.odds[seat], strict=True)]
        scale = (1 - len(position.known[seat]) / size) / (sum(weights) or 1)
        shares = [weight * scale for weight in weights]
        for kind in position.known[seat]:
            shares[kind] += 1 / size
        return shares, size

    def sample_hands(self, position: Position, rng: Random, samples: int) -> Iterator[list[Hand]]:
        """Yield random deals weighted by these beliefs. Each has one hand for every seat in `position.others`."""
        pool = position.unseen_kinds()
        seats = [(seat, [self.odds[seat][kind] for kind in pool]) for seat in position.others]
        for _ in range(samples):
            hands: list[Hand] = []
            dealt: list[int] = []
            for seat, odds in seats:
                # Taking the smallest exponential variates is weighted sampling without replacement.
                times = [-log(1 - rng.random()) / weight for weight in odds]
                for index in dealt:
                    times[index] = inf
                hidden = position.hand_sizes[seat] - len(position.known[seat])
                drawn = sorted(range(len(pool)), key=times.__getitem__)[:hidden]
                dealt += drawn
                hands.append((*position.known[seat], *[pool[index] for index in drawn]))
            yield hands
