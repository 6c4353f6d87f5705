"""Estimates the other players' hands from the moves that they made and the captures that they did not make.

No card is ever ruled out, because a player may lay a card while holding a capture. How much a move reveals
depends on the player's *temperament*, or way of playing. That is estimated from the round's earlier deals,
whose hands are fully known by now.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, log
from random import Random
from typing import NamedTuple

from games.engine.observation import Observation

from .floors import KINDS, Floor, Floors, Option
from .habits import Habits, Scene, Turn, lead_of
from .position import Hand, Position
from .sampling import even_hands

# The prior probability of each temperament.
STRANGER = (0.3, 0.12, 0.23, 0.35)
# Added to every move's likelihood, so that one surprising move does not decide a player's temperament.
WHIM = 0.01


class Choice(NamedTuple):
    """A move, with the floor and hand it was chosen from. `hand` is complete only once its deal is over."""

    seat: int
    deal: int
    floor: Floor
    option: Option
    hand: Hand


def choices_made(view: Observation, floors: Floors) -> list[Choice]:
    """The other seats' moves this round."""
    made = []
    hands: dict[tuple[int, int], Hand] = {}
    for index, play in reversed(list(enumerate(view.plays))):
        if play.seat != view.seat:
            floor = floors.of(play.floor_before, index > 0 and not view.plays[index - 1].takes)
            option = floors.option(floor, play.card, play.takes)
            hand = hands[play.seat, play.deal] = (option.kind, *hands.get((play.seat, play.deal), ()))
            made.append(Choice(play.seat, play.deal, floor, option, hand))
    return made[::-1]


def _scenes(view: Observation, floors: Floors) -> Iterator[Scene]:
    """One for each of `choices_made`."""
    rules, unplayed, cards = view.rules, [0] * len(KINDS), [0] * view.rules.sides
    for card in rules.fresh_deck():
        unplayed[floors.kind_of[card]] += 1
    for card in view.plays[0].floor_before if view.plays else ():
        unplayed[floors.kind_of[card]] -= 1
    sizes = {(seat, view.deal): size for seat, size in enumerate(view.hand_sizes)}
    for play in view.plays:
        sizes[play.seat, play.deal] = sizes.get((play.seat, play.deal), 0) + 1
    for play in view.plays:
        side = rules.side_of(play.seat)
        if play.seat != view.seat:
            is_dealer = (play.seat + 1) % rules.players == view.leader
            yield Scene(rules, [*unplayed], sizes[play.seat, play.deal], is_dealer, lead_of(cards, side))
        sizes[play.seat, play.deal] -= 1
        unplayed[floors.kind_of[play.card]] -= 1
        cards[side] += len(play.takes) + bool(play.takes)


@dataclass(slots=True)
class Beliefs:
    habits: Habits
    # For each seat: the probability of each temperament, and the odds of each kind relative to a random deal.
    temperaments: list[list[float]]
    odds: list[list[float]]

    @classmethod
    def of(cls, view: Observation, floors: Floors, habits: Habits) -> "Beliefs":
        seats = range(view.rules.players)
        beliefs = cls(habits, [list(STRANGER) for _ in seats], [[1.0] * len(KINDS) for _ in seats])
        for choice, scene in zip(choices_made(view, floors), _scenes(view, floors), strict=True):
            # A last card was no choice, and in a duel's last deal there is nothing left to guess.
            is_open = choice.deal == view.deal and len(seats) == 2 and not view.stock_size
            if scene.hand_size == 1 or is_open:
                continue
            turn = Turn(habits, scene, choice.floor)
            if choice.deal < view.deal:
                beliefs._judge(choice, turn)
            else:
                beliefs = beliefs.after_turn(choice.seat, turn, choice.option)
        return beliefs

    def _judge(self, choice: Choice, turn: Turn) -> None:
        fits, copies = [], choice.hand.count(choice.option.kind)
        for temperament, chance in enumerate(self.temperaments[choice.seat]):
            odds = turn.odds(choice.hand, temperament)
            fits.append(chance * (WHIM + copies * odds[0] / sum(odds)))
        self.temperaments[choice.seat] = [fit / sum(fits) for fit in fits]

    def after_turn(self, seat: int, turn: Turn, played: Option) -> "Beliefs":
        if turn.scene.hand_size == 1:
            return self
        odds = [*self.odds]
        odds[seat] = turn.odds_after(played, self.temperaments[seat], odds[seat])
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
        (first, first_odds), *later = [(seat, [self.odds[seat][kind] for kind in pool]) for seat in position.others]
        hidden = [size - len(known) for size, known in zip(position.hand_sizes, position.known, strict=True)]
        # The next player's hand matters most, so its samples are spread evenly.
        for dealt in even_hands(first_odds, hidden[first], rng, samples):
            hands = [(*position.known[first], *[pool[index] for index in dealt])]
            for seat, odds in later:
                # Taking the smallest exponential variates is weighted sampling without replacement.
                times = [-log(1 - rng.random()) / weight for weight in odds]
                for index in dealt:
                    times[index] = inf
                drawn = sorted(range(len(pool)), key=times.__getitem__)[: hidden[seat]]
                dealt += drawn
                hands.append((*position.known[seat], *[pool[index] for index in drawn]))
            yield hands
