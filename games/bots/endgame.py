"""Solves a duel's last deal exactly by alpha-beta search. Both hands are known by then."""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf

from .beliefs import STRANGER
from .floors import Floor, Option
from .last_replies import REPLIERS, Replier
from .position import Hand, Position, without

# The value to us of a finished round, given our match points, theirs, and our lead in cards this round.
Payoff = Callable[[int, int, int], float]

# Less than any difference between two payoffs.
_EPSILON = 1e-6


def points_lead(ours: int, theirs: int, _card_lead: int) -> float:
    return ours - theirs


class Endgame:
    def __init__(self, position: Position, payoff: Payoff = points_lead) -> None:
        assert position.is_open
        self.position = position
        self.payoff = cache(payoff)
        self.their_hand = (*position.unseen_kinds(), *position.known[1 - position.seat])
        # Bounds on the value of positions already searched.
        self._bounds: dict[tuple[object, ...], tuple[float, float]] = {}

    def value(self, option: Option, to_beat: float = -inf) -> float:
        """The payoff of this move under perfect play. A result of `to_beat` or less is only an upper bound."""
        position = self.position.after(self.position.seat, option)
        standing = self._standing(position)
        return self._search(position.floor, self.their_hand, position.hand, False, *standing, to_beat, inf)

    def best(self, options: list[Option], temperament: Sequence[float] = STRANGER) -> Option:
        """Pick an optimal move. Among several, pick the one that gains most against an opponent of this temperament."""
        values: dict[Option, float] = {}
        for option in sorted(options, key=lambda option: -option.worth):
            values[option] = self.value(option, max(values.values(), default=-inf) - _EPSILON)
        perfect = [option for option, value in values.items() if value == max(values.values())]
        if len(perfect) == 1:
            return perfect[0]
        likeliest = max(temperament[each] for each in REPLIERS)
        likely = [(temperament[each], reply) for each, reply in REPLIERS.items() if temperament[each] > likeliest / 10]

        def expected(option: Option) -> float:
            return sum(
                chance * self._against(reply, self.position, option, self.their_hand) for chance, reply in likely
            )

        return max(perfect, key=expected)

    def _against(self, replier: Replier, position: Position, option: Option, their_hand: Hand) -> float:
        us, them = position.seat, 1 - position.seat
        position = position.after(us, option)
        if their_hand:
            reply = replier(position, their_hand)
            position, their_hand = position.after(them, reply), without(their_hand, reply.kind)
        if position.hand:
            return max(self._against(replier, position, option, their_hand) for option in position.options())
        return self._final_payoff(position.floor, *self._standing(position))

    def _standing(self, position: Position) -> tuple[int, int, int, bool | None]:
        us, them = position.seat, 1 - position.seat
        took_last = None if position.last_taker is None else position.last_taker == us
        return position.points[us], position.points[them], position.cards[us] - position.cards[them], took_last

    def _search(
        self,
        floor: Floor,
        hand: Hand,
        other_hand: Hand,
        our_turn: bool,
        ours: int,
        theirs: int,
        card_lead: int,
        we_took_last: bool | None,
        alpha: float,
        beta: float,
    ) -> float:
        if not hand:
            return self._final_payoff(floor, ours, theirs, card_lead, we_took_last)

        key = (floor.key, hand, other_hand, our_turn, ours, theirs, card_lead, we_took_last)
        at_least, at_most = self._bounds.get(key, (-inf, inf))
        if at_least >= beta or at_least == at_most:
            return at_least
        if at_most <= alpha:
            return at_most

        options = [option for kind in dict.fromkeys(hand) for option in floor[kind]]
        options.sort(key=lambda option: -option.worth)
        floors, best = self.position.floors, -inf if our_turn else inf
        for option in options:
            value = self._search(
                floors[option.after],
                other_hand,
                without(hand, option.kind),
                not our_turn,
                ours + option.points if our_turn else ours,
                theirs if our_turn else theirs + option.points,
                card_lead + option.cards if our_turn else card_lead - option.cards,
                our_turn if option.cards else we_took_last,
                max(alpha, best) if our_turn else alpha,
                beta if our_turn else min(beta, best),
            )
            best = max(best, value) if our_turn else min(best, value)
            if best >= beta if our_turn else best <= alpha:
                break
        self._bounds[key] = (best if best > alpha else at_least, best if best < beta else at_most)
        return best

    def _final_payoff(self, floor: Floor, ours: int, theirs: int, card_lead: int, we_took_last: bool | None) -> float:
        if floor.size and we_took_last is not None:
            leftover = self.position.floors.leftover_points(floor)
            if we_took_last:
                ours, card_lead = ours + leftover, card_lead + floor.size
            else:
                theirs, card_lead = theirs + leftover, card_lead - floor.size
        stake = self.position.stake
        return self.payoff(ours + stake * (card_lead > 0), theirs + stake * (card_lead < 0), card_lead)
