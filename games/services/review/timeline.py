"""Any position of a match that is known to be legal, for the price of replaying one round."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from games.engine.basra import Basra
from games.engine.daq_arba import Effect, Flip
from games.engine.game import Game
from games.engine.moves import Move
from games.engine.places import Standing
from games.engine.rounds import OPENING_FLOOR
from games.engine.rules import Rules

from . import round_replay
from .round_replay import WrittenRound

# A match of up to this many rounds is cheap enough to handle whole.
SHORT_MATCH = 5


class Timeline:
    """`timeline[ply]` is the position that `replay` gives, but of earlier rounds it remembers only the totals."""

    def __init__(self, rules: Rules, rounds: list[WrittenRound], standings: list[Standing], finished: bool) -> None:
        self.rules, self.rounds = rules, rounds
        # Of the last position.
        self.standings, self.finished = standings, finished
        self.last_ply = rounds[-1].start + len(rounds[-1].movers)
        # How many moves came before each round, and then how many there are in all.
        self.starts = [*(each.start for each in rounds), self.last_ply]

    @classmethod
    def of(cls, rules: Rules, decks: Sequence[str], moves: Sequence[str], seats: Sequence[int]) -> "Timeline":
        """From each move as the engine writes it, with what it took, and the seat that made it."""
        # A round of Basra has one move for each card that does not start on the floor; Daq Arba' has one round.
        length = len(decks[0].split()) - OPENING_FLOOR if rules.preset.is_basra else len(moves)
        rounds: list[WrittenRound] = []
        for number, deck in enumerate(decks):
            own = slice(number * length, (number + 1) * length)
            written = WrittenRound(number, own.start, deck, ",".join(moves[own]), "".join(map(str, seats[own])))
            if rounds:
                before = round_replay.last_position(rules, rounds[-1])
                carried = before.finished_rounds[-1].carried
                written = written._replace(points=before.banked_points, cards=before.banked_cards, carried=carried)
            rounds.append(written)
        if rules.preset.is_basra:
            last: Game = round_replay.last_position(rules, rounds[-1])
        else:
            last = round_replay.positions(rules, rounds[-1])[-1]
        return cls(rules, rounds, last.standings(), last.finished)

    def as_dict(self) -> dict[str, Any]:
        return {"rounds": self.rounds, "standings": self.standings, "finished": self.finished, "hauls": self.hauls}

    @classmethod
    def from_dict(cls, rules: Rules, stored: dict[str, Any]) -> "Timeline":
        rounds = [
            WrittenRound(number, start, deck, moves, movers, tuple(points), tuple(cards), carried)
            for number, start, deck, moves, movers, points, cards, carried in stored["rounds"]
        ]
        timeline = cls(rules, rounds, list(map(tuple, stored["standings"])), stored["finished"])
        if "hauls" in stored:
            timeline.hauls = list(map(tuple, stored["hauls"]))
        return timeline

    @cached_property
    def hauls(self) -> list[tuple[int, int]]:
        """The ply and the points of each basra. In Daq Arba', the ply and the size of each pile that was taken."""
        if self.rules.preset.is_basra:
            return [
                (ply, play.basra)
                for each in self.rounds
                for ply, play in enumerate(self.end_of(each.number).round.plays, each.start + 1)
                if play.basra
            ]
        return [
            (game.ply, len(flip.pile_before) + 1)
            for game in round_replay.positions(self.rules, self.rounds[0])
            if isinstance(flip := game.last, Flip) and flip.effect is Effect.TAKES
        ]

    @property
    def is_long(self) -> bool:
        return len(self.rounds) > SHORT_MATCH

    def round_of_move(self, ply: int) -> int:
        """The round, counted from 0, of the move that led to this position."""
        return max(0, bisect_left(self.starts, ply) - 1)

    def round_on_table(self, ply: int) -> int:
        """After a round's last move, this is the next round already."""
        return min(bisect_right(self.starts, ply), len(self.rounds)) - 1

    def mover(self, ply: int) -> int:
        """The seat whose move led to this position."""
        written = self.rounds[self.round_of_move(ply)]
        return int(written.movers[ply - written.start - 1])

    def move(self, ply: int) -> Move:
        """The move that led to this position, with no replay."""
        written = self.rounds[self.round_of_move(ply)]
        return round_replay.read_move(written.moves.split(",")[ply - written.start - 1])

    def end_of(self, number: int) -> Basra:
        """A round of Basra after its last move, with all its plays."""
        return round_replay.last_position(self.rules, self.rounds[number])

    def with_history(self, ply: int) -> Basra:
        """A position of Basra with the score of every earlier round, which a table needs for its sheet."""
        game = self[ply]
        assert isinstance(game, Basra)
        done = game.round.number + (game.turn is None)
        return replace(game, finished_rounds=tuple(self.end_of(number).finished_rounds[-1] for number in range(done)))

    def __getitem__(self, ply: int) -> Game:
        written = self.rounds[self.round_of_move(ply)]
        if not ply:
            return round_replay.as_dealt(self.rules, written)
        game = round_replay.positions(self.rules, written)[ply - written.start]
        if game.awaits_deal and written.number + 1 < len(self.rounds):
            return game.deal(tuple(self.rounds[written.number + 1].deck.split()))
        return game
