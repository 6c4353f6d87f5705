"""What follows a move with the cards as they really lay. Reasons are checked against it."""

from collections.abc import Sequence
from functools import cached_property, reduce

from games.engine.basra import Basra
from games.engine.captures import choices
from games.engine.cards import Card, Cards, in_order
from games.engine.moves import Move
from games.engine.rounds import Play, Round, just_laid
from games.engine.scoring import Item, RoundScore

from .endings import best_ending

# An ordinary hand has fewer moves than this. A joker on a large floor has thousands, and its first takes it all.
_MOST_FOLLOWED = 12


class Sequel:
    def __init__(self, game: Basra, move: Move, shown: Sequence[Move] | None = None) -> None:
        """`shown` has the moves that a page plays after this one, to the end of the deal."""
        assert game.turn is not None
        self.rules, self.seat, self.side = game.rules, game.turn, game.rules.side_of(game.turn)
        self.after, self.is_shown = game.play(move), shown is not None
        self.play = self.after.round.plays[-1]
        self.left = in_order(self.play.floor_after)
        # The position at the end of its line. Only a duel's last deal has a line that is not shown.
        self.end: Basra | None = None
        if shown is not None:
            self.end = reduce(Basra.play, shown, self.after)
        elif game.observe(None).is_open:
            self.end = best_ending(self.after)
        self.line = self.end.round.plays[len(self.after.round.plays) :] if self.end else ()

    def is_ours(self, seat: int) -> bool:
        return self.rules.side_of(seat) == self.side

    @property
    def faces_reply(self) -> bool:
        return self.after.turn is not None and not self.is_ours(self.after.turn)

    @cached_property
    def replies(self) -> list[Play]:
        """The opponent's next move if a page shows it, and otherwise all that their real hand allows."""
        if not self.faces_reply:
            return []
        if self.is_shown and self.line:
            return [self.line[0]]
        return [each.plays[-1] for each in _next_rounds(self.after.round)]

    def keeps(self, cards: Cards) -> bool:
        """Whether these floor cards are still there for the player to take, and in a line are taken."""
        if self.end and not any(play.seat == self.seat and {*cards} <= {*play.takes} for play in self.line):
            return False
        return self.is_shown or not self._may_lose(self.after.round, frozenset(cards))

    def _may_lose(self, current: Round, cards: frozenset[Card]) -> bool:
        if current.turn is None or current.turn == self.seat:
            return False
        following = _next_rounds(current)
        untouched = [each for each in following if cards.isdisjoint(each.plays[-1].takes)]
        if len(untouched) < len(following) and not self.is_ours(current.turn):
            return True
        return any(self._may_lose(each, cards) for each in untouched[:_MOST_FOLLOWED])

    # The rest is about a line that ends the round.

    @property
    def score(self) -> RoundScore:
        assert self.end
        return self.end.finished_rounds[-1]

    def lead(self, item: Item | None = None) -> int:
        """In a duel, from one item of the score or from all."""
        points = [sum(line.points for line in side.lines if item in (None, line.item)) for side in self.score.sides]
        return points[self.side] - points[1 - self.side]

    def basras(self, ours: bool) -> list[Play]:
        return [play for play in (self.play, *self.line) if play.basra and self.is_ours(play.seat) == ours]

    @property
    def leftover(self) -> Cards:
        """What the side gets for capturing last."""
        return self.score.leftover if self.score.leftover_side == self.side else ()

    @cached_property
    def won(self) -> set[Card]:
        captures = [play for play in (self.play, *self.line) if play.takes and self.is_ours(play.seat)]
        return {card for play in captures for card in (play.card, *play.takes)} | {*self.leftover}


def _next_rounds(current: Round) -> list[Round]:
    assert current.turn is not None
    preset, laid = current.rules.preset, just_laid(current.plays)
    return [
        current.play(Move(card, choice.takes))
        for card in current.hands[current.turn]
        for choice in choices(preset, current.floor, card, just_laid=laid)[:_MOST_FOLLOWED]
    ]
