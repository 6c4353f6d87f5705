"""Why one move is better than another, as a code and values that a page can put into words.

A reason states only facts that the player could have seen. It names the plainest difference between the
two moves; the size of the loss comes from the search.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.bots.kinds import kinds_of
from games.bots.options import Replies, option_of
from games.engine.captures import choices, sweeps
from games.engine.cards import JACK, RANK, Card, Cards, in_order
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.rounds import Play


class Why(StrEnum):
    """The codes are stored, so never change them. Each comment is a sample sentence with the code's values."""

    # "{card} would have made a basra with {cards}, worth {points}."
    MISSED_BASRA = "missed_basra"
    # "This left {cards} with {count} of {rank} unseen": 3 + 4 with three sevens. Any of them makes a basra.
    LEFT_BASRA = "left_basra"
    # "This spent {card} on {count} cards; it was worth keeping." A jack, the komi or a joker.
    WASTED_SWEEPER = "wasted_sweeper"
    # "This burnt {card} on an empty floor."
    BURNT_SWEEPER = "burnt_sweeper"
    # "This laid {card}, worth {points}, where it could be taken."
    GAVE_AWAY = "gave_away"
    # "This left {card}, worth {points}, which you could have taken."
    LEFT_POINTS = "left_points"
    # "{card} could have taken {cards}."
    MISSED_CAPTURE = "missed_capture"
    # "{card} would have taken more: {cards}."
    SMALLER_CAPTURE = "smaller_capture"
    # "Taking {cards} could wait: laying {card} first was better."
    HASTY_CAPTURE = "hasty_capture"
    # "You held {count} of {rank}: lay {card}, and another may take it back."
    MISSED_PAIR = "missed_pair"
    # "Laying {card} would have set up a capture of {cards} with another of your cards."
    MISSED_SET_UP = "missed_set_up"
    # "With {count} of {rank} unseen, this card was easily taken; {card} was safer to lay."
    RISKY_LAY = "risky_lay"
    # "This left {cards}, which offers the next player more."
    RICHER_FLOOR = "richer_floor"
    # "In the last deal every card is known, and {card} leads to a better finish."
    BETTER_FINISH = "better_finish"
    # "{card} does better over the rest of the round."
    LONG_RUN = "long_run"


@dataclass(frozen=True, slots=True)
class Reason:
    """A code with its values; those that its sentence does not use are empty."""

    code: Why
    card: Card = ""
    cards: Cards = ()
    # "A", "2" to "10", "J", "Q" or "K".
    rank: str = ""
    count: int = 0
    points: int = 0

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in ("card", "rank", "count", "points")}
        values["cards"] = list(self.cards)
        return {"code": self.code.value} | {name: value for name, value in values.items() if value}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Reason":
        values: dict[str, Any] = {"code": Why(stored["code"]), "cards": tuple(stored.get("cards", ()))}
        return cls(**stored | values)


def explain(view: Observation, played: Move, better: Move, shares: Sequence[float] | None = None) -> Reason:
    """The reason that `better` is the better of two legal moves, each with its capture written out.

    `shares` has each kind's share of the next player's hand. Without it, every unseen card is as likely to be there.
    """
    comparison = _Comparison(view, played, better, shares)
    return (
        comparison.basras()
        or comparison.sweeper()
        or comparison.point_cards()
        or comparison.captures()
        or comparison.lays()
        or comparison.floors()
        or Reason(Why.BETTER_FINISH if view.is_open else Why.LONG_RUN, better.card)
    )


class _Comparison:
    def __init__(self, view: Observation, played: Move, better: Move, shares: Sequence[float] | None) -> None:
        self.view, self.played, self.better, self.shares = view, played, better, shares
        self.preset, self.kinds = view.rules.preset, kinds_of(view.rules.preset)
        self.played_option, self.better_option = option_of(view, played), option_of(view, better)
        self.unseen, self.replies = view.unseen(), Replies(view)
        self.reply_hand_size = self.replies.hand_size

    def basras(self) -> Reason | None:
        if self.better_option.basra > self.played_option.basra:
            return Reason(Why.MISSED_BASRA, *self.better, points=self.better_option.basra)
        threats = self._basra_threats(self.played)
        if self._danger(threats) > 1.2 * self._danger(self._basra_threats(self.better)):
            rank = Counter(RANK[card] for card in threats).most_common(1)[0][0]
            return Reason(Why.LEFT_BASRA, cards=self._left_by(self.played), rank=rank, count=self._unseen(rank))
        return None

    def sweeper(self) -> Reason | None:
        card, takes = self.played
        if not sweeps(self.preset, card) or sweeps(self.preset, self.better.card) or self.played_option.basra:
            return None
        return Reason(Why.WASTED_SWEEPER, card, count=len(takes)) if takes else Reason(Why.BURNT_SWEEPER, card)

    def point_cards(self) -> Reason | None:
        left = self._left_by(self.played)
        worth = {card: self.kinds.points[self.kinds.of[card]] for card in left}
        at_risk = [card for card in left if worth[card] and card not in self._left_by(self.better)]
        if not at_risk or not self.reply_hand_size:
            return None
        card = max(at_risk, key=worth.__getitem__)
        # A missed capture is a more useful reason than a card worth one point.
        if worth[card] == 1 and self.better.takes:
            return None
        replies = (choice for other in self.unseen for choice in choices(self.preset, left, other))
        if not any(card in reply.takes for reply in replies):
            return None
        return Reason(Why.GAVE_AWAY if card == self.played.card else Why.LEFT_POINTS, card, points=worth[card])

    def captures(self) -> Reason | None:
        played, better = self.played, self.better
        if len(better.takes) > len(played.takes):
            return Reason(Why.SMALLER_CAPTURE if played.takes else Why.MISSED_CAPTURE, *better)
        if played.takes and not better.takes and played.card != better.card:
            return Reason(Why.HASTY_CAPTURE, better.card, played.takes)
        return None

    def lays(self) -> Reason | None:
        played, better = self.played.card, self.better.card
        if self.played.takes or self.better.takes or sweeps(self.preset, better):
            return None
        held = Counter(RANK[card] for card in self.view.hand if not sweeps(self.preset, card))
        if held[RANK[better]] > 1 >= held[RANK[played]]:
            return Reason(Why.MISSED_PAIR, better, rank=RANK[better], count=held[RANK[better]])
        if (set_up := self._set_up_by(self.better)) and not self._set_up_by(self.played):
            return Reason(Why.MISSED_SET_UP, better, set_up)
        if self.reply_hand_size and (unseen := self._unseen(RANK[played])) > self._unseen(RANK[better]):
            return Reason(Why.RISKY_LAY, better, rank=RANK[played], count=unseen)
        return None

    def floors(self) -> Reason | None:
        offered, otherwise = map(self.replies.expected_worth, (self.played_option, self.better_option))
        if offered > 1.15 * otherwise:
            return Reason(Why.RICHER_FLOOR, cards=self._left_by(self.played))
        return None

    def _left_by(self, move: Move) -> Cards:
        return in_order(Play(0, move.card, move.takes, 0, self.view.floor, 0).floor_after)

    def _unseen(self, rank: str) -> int:
        return sum(RANK[card] == rank for card in self.unseen)

    def _set_up_by(self, lay: Move) -> Cards:
        """The largest capture that another plain card of ours could make with the card just laid."""
        floor = self._left_by(lay)
        others = [card for card in self.view.hand if card != lay.card and not sweeps(self.preset, card)]
        captures = [choice.takes for card in others for choice in choices(self.preset, floor, card)]
        return max((takes for takes in captures if lay.card in takes), key=len, default=())

    def _danger(self, cards: list[Card]) -> float:
        """A number proportional to the chance that the next player holds one of these cards."""
        if self.shares is None:
            return len(cards)
        return sum(self.shares[kind] for kind in sorted({self.kinds.of[card] for card in cards}))

    def _basra_threats(self, move: Move) -> list[Card]:
        """The unseen cards that would make a basra in reply; the komi and jokers are left out."""
        floor = self._left_by(move)
        return [
            card
            for card in (self.unseen if self.reply_hand_size else ())
            if (RANK[card] == JACK or not sweeps(self.preset, card))
            and choices(self.preset, floor, card, just_laid=not move.takes)[0].basra
        ]
