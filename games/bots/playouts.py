"""The hard level: deal the unseen cards many times, and play each move out greedily."""

from collections.abc import Callable
from math import sqrt
from random import Random

from .floors import Floor, Option
from .model import logistic
from .position import Hand, Position, without

SAMPLES = 40


def hard(position: Position, rng: Random, samples: int) -> Option:
    options = position.options()
    totals = dict.fromkeys(options, 0.0)
    for _ in range(samples):
        hands, next_hand = sample_deal(position, rng)
        for option in options:
            totals[option] += play_out(position, option, hands, next_hand)
    return max(options, key=totals.__getitem__)


def sample_deal(position: Position, rng: Random) -> tuple[list[Hand], Hand]:
    """Every seat's hand, and the one that the leader is dealt next."""
    pool = position.unseen_kinds()
    rng.shuffle(pool)
    hands = [*position.known]
    hands[position.seat] = position.hand
    for seat in position.others:
        hands[seat] += tuple(pool.pop() for _ in range(position.hand_sizes[seat] - len(hands[seat])))
    players = position.rules.players
    return hands, (*pool, *position.buried)[: players * position.rules.preset.hand_size : players]


def play_out(position: Position, option: Option, dealt: list[Hand], next_hand: Hand) -> float:
    """Our side's gain over the others' mean, up to the first move of the next deal."""
    gain, card_lead, at_stake = play_greedily(position, option, dealt, next_hand, Floor.richest)
    spread = 0.75 * sqrt(at_stake) if at_stake else 0.01
    return gain + position.stake * (2 * logistic(card_lead / spread) - 1)


def play_greedily(
    position: Position, option: Option, dealt: list[Hand], next_hand: Hand, pick: Callable[[Floor, Hand], Option]
) -> tuple[float, int, int]:
    """Our side's gain in points before most cards, its lead in cards, and how many cards are still to be won."""
    floors, players, sides = position.floors, position.rules.players, position.rules.sides
    hands, points, cards = [*dealt], [0] * sides, [*position.cards]
    seat, taker, to_play = position.seat, position.last_taker, position.cards_to_play
    redealt = False
    while True:
        floor, to_play = floors[option.after], to_play - 1
        if option.cards:
            taker = seat % sides
            points[taker] += option.points
            cards[taker] += option.cards
        if redealt or not to_play:
            break
        hands[seat] = without(hands[seat], option.kind)
        seat = (seat + 1) % players
        if not hands[seat]:
            redealt, seat = True, position.leader
            hands[seat] = next_hand
        option = pick(floor, hands[seat])

    if not to_play and taker is not None:
        points[taker] += floors.leftover_points(floor)
        cards[taker] += floor.size
    our_points, our_cards = points.pop(position.side), cards.pop(position.side)
    return our_points - sum(points) / len(points), our_cards - max(cards), to_play + floor.size if to_play else 0
