"""Why one move is better than another, as a code and values that a page can put into words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from games.engine.cards import Card, Cards
from games.engine.moves import Move, parse_move

# Raise this when a stored reason could be false. Older ones are then worked out again, from the stored grade.
VERSION = 2


class Why(StrEnum):
    """The codes are stored, so never change them. `games/views/review/remarks.py` has the sentence of each."""

    # What the two moves do at once.
    MISSED_BASRA = "missed_basra"
    MISSED_CAPTURE = "missed_capture"
    SMALLER_CAPTURE = "smaller_capture"
    OTHER_CAPTURE = "other_capture"
    LEFT_POINTS = "left_points"
    WASTED_SWEEPER = "wasted_sweeper"
    BURNT_SWEEPER = "burnt_sweeper"
    # What the player's other cards could do next.
    HASTY_CAPTURE = "hasty_capture"
    MISSED_PAIR = "missed_pair"
    MISSED_SET_UP = "missed_set_up"
    # What the unseen cards could do.
    LEFT_BASRA = "left_basra"
    GAVE_AWAY = "gave_away"
    RISKY_LAY = "risky_lay"
    RICHER_FLOOR = "richer_floor"
    LONG_RUN = "long_run"
    # What best play leads to in a duel's last deal.
    GAVE_BASRA = "gave_basra"
    GAVE_CAPTURE = "gave_capture"
    THEIR_LATER_BASRA = "their_later_basra"
    OUR_LATER_BASRA = "our_later_basra"
    LAST_CAPTURE = "last_capture"
    LOST_POINT_CARDS = "lost_point_cards"
    BETTER_FINISH = "better_finish"


class Prize(StrEnum):
    """What a move did to the prize for most cards."""

    # With best play in a duel's last deal: won becomes lost, won becomes level, level becomes lost.
    LOST = "lost"
    LEVELLED = "levelled"
    CONCEDED = "conceded"
    # Elsewhere: the better move would have made sure of it, or it was undecided.
    NOT_CLINCHED = "not_clinched"
    AT_STAKE = "at_stake"


@dataclass(frozen=True, slots=True)
class Reason:
    """A code with its values; those that its sentence does not use are empty."""

    code: Why
    card: Card = ""
    cards: Cards = ()
    # The cards that `card` or `cards` are set against.
    others: Cards = ()
    # The better move.
    move: Move | None = None
    # "A", "2" to "10", "J", "Q" or "K".
    rank: str = ""
    count: int = 0
    other_count: int = 0
    points: int = 0
    prize: Prize | None = None
    stake: int = 0

    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in ("card", "rank", "count", "other_count", "points", "stake")}
        values |= {"cards": list(self.cards), "others": list(self.others)}
        values |= {"move": self.move and str(self.move), "prize": self.prize and self.prize.value}
        return {"code": self.code.value, "version": VERSION} | {name: value for name, value in values.items() if value}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Reason | None":
        """None for one of an earlier version."""
        values = dict(stored)
        if values.pop("version", None) != VERSION:
            return None
        readers: dict[str, Any] = {"code": Why, "cards": tuple, "others": tuple, "move": parse_move, "prize": Prize}
        return cls(**{name: readers[name](value) if name in readers else value for name, value in values.items()})
