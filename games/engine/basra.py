"""A match of Basra: rounds until a side reaches the target."""

from dataclasses import dataclass, replace

from . import scoring
from .cards import Cards
from .errors import N_, IllegalMoveError
from .moves import FLIP, Move
from .observation import Observation
from .places import Standing
from .rounds import Play, Round
from .rules import Rules
from .scoring import RoundScore, SideScore


@dataclass(frozen=True, slots=True)
class Basra:
    rules: Rules
    round: Round
    # The current round's scores. They are reset when the round ends and is added to `finished_rounds`.
    scores: tuple[SideScore, ...]
    banked_points: tuple[int, ...]
    banked_cards: tuple[int, ...]
    last_by_seat: tuple[Play | None, ...]
    last: Play | None = None
    finished_rounds: tuple[RoundScore, ...] = ()
    ply: int = 0
    finished: bool = False

    @classmethod
    def start(cls, rules: Rules, deck: Cards) -> "Basra":
        zeros = (0,) * rules.sides
        first = Round.dealt(rules, 0, deck)
        return cls(rules, first, (SideScore(),) * rules.sides, zeros, zeros, (None,) * rules.players)

    @property
    def turn(self) -> int | None:
        return self.round.turn

    @property
    def rounds_dealt(self) -> int:
        return self.round.number + 1

    @property
    def awaits_deal(self) -> bool:
        return self.turn is None and not self.finished

    @property
    def last_move(self) -> Move | None:
        """The latest move, with what it took filled in."""
        return self.last.move if self.last else None

    @property
    def stake(self) -> int:
        carried = self.finished_rounds[-1].carried if self.finished_rounds else 0
        return self.rules.preset.most_cards + carried

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(banked + now.points for banked, now in zip(self.banked_points, self.scores, strict=True))

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(banked + now.cards for banked, now in zip(self.banked_cards, self.scores, strict=True))

    @property
    def basras(self) -> tuple[int, ...]:
        rounds = [self.scores, *(done.sides for done in self.finished_rounds)]
        return tuple(sum(len(sides[side].basras) for sides in rounds) for side in range(self.rules.sides))

    def standings(self) -> list[Standing]:
        if self.rules.preset.house:
            return list(zip(self.points, self.cards, strict=True))
        return [(points,) for points in self.points]

    def deal(self, deck: Cards) -> "Basra":
        assert self.awaits_deal
        return replace(self, round=Round.dealt(self.rules, self.rounds_dealt, deck))

    def play(self, move: Move) -> "Basra":
        if self.turn is None:
            raise IllegalMoveError(
                N_("the match has already ended") if self.finished else N_("the round has already ended")
            )
        if move == FLIP:
            raise IllegalMoveError(N_("flip is a move of Daq Arba' only"))
        played = self.round.play(move)
        last = played.plays[-1]
        game = Basra(
            self.rules,
            played,
            scoring.after_play(self.rules, self.scores, last),
            self.banked_points,
            self.banked_cards,
            (*self.last_by_seat[: last.seat], last, *self.last_by_seat[last.seat + 1 :]),
            last,
            self.finished_rounds,
            self.ply + 1,
        )
        return game._close_round() if played.turn is None else game

    def _close_round(self) -> "Basra":
        rules = self.rules
        score = scoring.close_round(rules, self.round.number, self.scores, self.round.plays, self.stake)
        counted = replace(self, scores=score.sides)
        best = max(counted.points)
        tie_plays_on = not rules.preset.house and rules.target > 0 and counted.points.count(best) > 1
        return replace(
            self,
            round=replace(self.round, floor=()),
            scores=(SideScore(),) * rules.sides,
            banked_points=counted.points,
            banked_cards=counted.cards,
            finished_rounds=(*self.finished_rounds, score),
            finished=best >= rules.target and not tie_plays_on,
        )

    def observe(self, seat: int | None) -> Observation:
        current = self.round
        return Observation(
            rules=self.rules,
            seat=seat,
            ply=self.ply,
            turn=current.turn,
            hand=() if seat is None else current.hands[seat],
            hand_sizes=tuple(map(len, current.hands)),
            floor=current.floor,
            stock_size=len(current.stock),
            round_number=current.number,
            leader=current.leader,
            deal=current.deal,
            buried=current.buried,
            plays=current.plays,
            scores=self.scores,
            stake=self.stake,
            finished_rounds=self.finished_rounds,
            banked_points=self.banked_points,
            banked_cards=self.banked_cards,
            last=self.last,
            last_by_seat=self.last_by_seat,
        )
