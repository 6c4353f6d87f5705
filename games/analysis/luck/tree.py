"""Plays one deal out many times. Positions that recur are worked out once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from games.bots.floors import KINDS, Floor, Option, floors_of
from games.bots.outlook import forecast_totals
from games.bots.position import Hand, Position, without
from games.engine.basra import Basra
from games.engine.rounds import just_laid

from .policies import Policy, forecasts


class Outcome(NamedTuple):
    """Each has an entry for each side, and counts from the start of the deal."""

    # Up to the end of the round: forecast, unless this deal is its last.
    points: Sequence[float]
    # The points of this deal's basras.
    basras: Sequence[int]


@dataclass(slots=True)
class Node:
    seat: int
    hands: list[Hand]
    floor: Floor
    points: list[int]
    cards: list[int]
    basras: list[int]
    last_taker: int | None
    options: list[Option]
    odds: dict[Policy, list[float]] = field(default_factory=dict)
    children: dict[Option, "Node"] = field(default_factory=dict)
    outcome: Outcome | None = None


class DealTree:
    """It keeps only how many of each kind the stock has, so the stock's order cannot matter."""

    def __init__(self, game: Basra) -> None:
        """`game` is as it was just after a deal."""
        dealt, rules = game.round, game.rules
        self.rules, self.floors, self.leader, self.stake = rules, floors_of(rules), dealt.leader, game.stake
        kind_of = self.floors.kind_of
        self.stock_size, self.stock = len(dealt.stock), [0] * len(KINDS)
        for card in dealt.stock:
            self.stock[kind_of[card]] += card not in dealt.buried
        self.buried = tuple(kind_of[card] for card in dealt.buried if card in dealt.stock)
        self.root = self._node(
            dealt.leader,
            [tuple(kind_of[card] for card in hand) for hand in dealt.hands],
            self.floors.of(dealt.floor, just_laid(dealt.plays)),
            [0] * rules.sides,
            [score.cards for score in game.scores],
            [0] * rules.sides,
            next((rules.side_of(play.seat) for play in reversed(dealt.plays) if play.takes), None),
        )

    def play_out(self, policies: Sequence[Policy], rng: Random) -> Outcome:
        """With one policy for each seat."""
        node = self.root
        while any(node.hands[seat] for seat in range(self.rules.players) if seat != node.seat):
            options = node.options
            chosen = rng.choices(options, self.odds(node, policies[node.seat]))[0] if len(options) > 1 else options[0]
            node = self.after(node, chosen)
        node.outcome = node.outcome or self._outcome(node)
        return node.outcome

    def odds(self, node: Node, policy: Policy) -> list[float]:
        if policy not in node.odds:
            node.odds[policy] = policy.odds(self._seen_from(node), node.options)
        return node.odds[policy]

    def after(self, node: Node, option: Option) -> Node:
        if option not in node.children:
            side, hands = self.rules.side_of(node.seat), [*node.hands]
            hands[node.seat] = without(hands[node.seat], option.kind)
            points, cards, basras = [*node.points], [*node.cards], [*node.basras]
            points[side] += option.points
            cards[side] += option.cards
            basras[side] += option.basra
            seat, taker = (node.seat + 1) % self.rules.players, side if option.cards else node.last_taker
            node.children[option] = self._node(seat, hands, self.floors[option.after], points, cards, basras, taker)
        return node.children[option]

    def _node(
        self,
        seat: int,
        hands: list[Hand],
        floor: Floor,
        points: list[int],
        cards: list[int],
        basras: list[int],
        last_taker: int | None,
    ) -> Node:
        # Where a card can capture in several ways, only the richest is considered.
        options = [floor[kind][0] for kind in dict.fromkeys(hands[seat])]
        return Node(seat, hands, floor, points, cards, basras, last_taker, options)

    def _seen_from(self, node: Node) -> Position:
        unseen = [*self.stock]
        for seat, hand in enumerate(node.hands):
            for kind in hand if seat != node.seat else ():
                unseen[kind] += 1
        return Position(
            rules=self.rules,
            floors=self.floors,
            floor=node.floor,
            seat=node.seat,
            leader=self.leader,
            hand=node.hands[node.seat],
            hand_sizes=[len(hand) for hand in node.hands],
            unseen=unseen,
            known=[()] * self.rules.players,
            buried=self.buried,
            stock_size=self.stock_size,
            points=node.points,
            cards=node.cards,
            banked_cards=(0,) * self.rules.sides,
            last_taker=node.last_taker,
            stake=self.stake,
        )

    def _outcome(self, node: Node) -> Outcome:
        """`node` has the deal's last card still to play."""
        end = self.after(node, node.options[0])
        if self.stock_size:
            position = self._seen_from(node)
            return Outcome(forecast_totals(position, forecasts(position, node.options)[0]), end.basras)
        points, cards = [*end.points], [*end.cards]
        if end.last_taker is not None:
            points[end.last_taker] += self.floors.leftover_points(end.floor)
            cards[end.last_taker] += end.floor.size
        if cards.count(max(cards)) == 1:
            points[cards.index(max(cards))] += self.stake
        return Outcome(points, end.basras)
