"""What a seat knows on its turn, in the terms that the searches use."""

from dataclasses import dataclass

from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.rounds import OPENING_FLOOR, just_laid
from games.engine.rules import Rules

from .floors import KINDS, Floor, Floors, Option, floors_of

Hand = tuple[int, ...]


@dataclass(slots=True)
class Position:
    rules: Rules
    floors: Floors
    floor: Floor
    seat: int
    leader: int
    hand: Hand
    hand_sizes: list[int]
    # How many of each kind the seat has not seen.
    unseen: list[int]
    # Buried cards are dealt last, so everyone knows who gets them. `known` has those now in each seat's hand,
    # and `buried` has those still in the stock.
    known: list[Hand]
    buried: Hand
    stock_size: int
    # For each side: its points in the match so far, its cards this round, and its cards in earlier rounds.
    points: list[int]
    cards: list[int]
    banked_cards: tuple[int, ...]
    last_taker: int | None
    stake: int

    @classmethod
    def of(cls, view: Observation) -> "Position":
        assert view.seat is not None
        rules, floors = view.rules, floors_of(view.rules)
        kind_of = floors.kind_of
        unseen = [0] * len(KINDS)
        for card in view.unseen():
            unseen[kind_of[card]] += 1

        known: list[Hand] = [()] * rules.players
        buried: Hand = ()
        if view.buried:
            played = {play.card for play in view.plays}
            to_deal = 4 * len(rules.preset.ranks) + rules.jokers - OPENING_FLOOR
            for index, card in enumerate(view.buried, to_deal - len(view.buried)):
                if index >= to_deal - view.stock_size:
                    buried += (kind_of[card],)
                elif card not in played:
                    known[(view.leader + index) % rules.players] += (kind_of[card],)

        return cls(
            rules=rules,
            floors=floors,
            floor=floors.of(view.floor, just_laid(view.plays)),
            seat=view.seat,
            leader=view.leader,
            hand=tuple(kind_of[card] for card in view.hand),
            hand_sizes=list(view.hand_sizes),
            unseen=unseen,
            known=known,
            buried=buried,
            stock_size=view.stock_size,
            points=[banked + now.points for banked, now in zip(view.banked_points, view.scores, strict=True)],
            cards=[now.cards for now in view.scores],
            banked_cards=view.banked_cards,
            last_taker=next((rules.side_of(play.seat) for play in reversed(view.plays) if play.takes), None),
            stake=view.stake,
        )

    @property
    def side(self) -> int:
        return self.rules.side_of(self.seat)

    @property
    def others(self) -> list[int]:
        """The other seats, in the order that they play."""
        players = self.rules.players
        return [(self.seat + step) % players for step in range(1, players)]

    @property
    def cards_to_play(self) -> int:
        return self.stock_size + sum(self.hand_sizes)

    @property
    def is_open(self) -> bool:
        """Whether this is a duel's last deal, when every unseen card must be in the other hand."""
        return self.rules.players == 2 and not self.stock_size

    def unseen_kinds(self) -> list[int]:
        return [kind for kind, count in enumerate(self.unseen) for _ in range(count)]

    def options(self) -> list[Option]:
        return [option for kind in dict.fromkeys(self.hand) for option in self.floor[kind]]

    def moves(self, view: Observation) -> dict[Option, Move]:
        """A legal move for each option. Moves that differ only in the suits of plain cards share one."""
        moves: dict[Option, Move] = {}
        for move in view.legal_moves():
            moves.setdefault(self.floors.option(self.floor, *move), move)
        return moves

    def after(self, seat: int, option: Option) -> "Position":
        """What our seat knows once `seat` has played, within the same deal."""
        hand, unseen, known = self.hand, self.unseen, self.known
        if seat == self.seat:
            hand = without(hand, option.kind)
        elif option.kind in known[seat]:
            known = [*known]
            known[seat] = without(known[seat], option.kind)
        else:
            unseen = [*unseen]
            unseen[option.kind] -= 1
        sizes, points, cards, taker = [*self.hand_sizes], self.points, self.cards, self.last_taker
        sizes[seat] -= 1
        if option.cards:
            taker, points, cards = self.rules.side_of(seat), [*points], [*cards]
            points[taker] += option.points
            cards[taker] += option.cards
        return Position(
            self.rules,
            self.floors,
            self.floors[option.after],
            self.seat,
            self.leader,
            hand,
            sizes,
            unseen,
            known,
            self.buried,
            self.stock_size,
            points,
            cards,
            self.banked_cards,
            taker,
            self.stake,
        )


def without(hand: Hand, kind: int) -> Hand:
    index = hand.index(kind)
    return hand[:index] + hand[index + 1 :]
