"""Replays a record through the engine to get every position and the result."""

from dataclasses import dataclass
from typing import Any

from .basra import Basra
from .errors import N_, BasraError, RecordError
from .game import Game, start
from .places import leaving_ends_match, places
from .record import Record
from .record_reader import in_move, in_round


@dataclass(frozen=True, slots=True)
class Replay:
    record: Record
    # The state after 0, 1, 2… moves. After a round's last move, the next round is already dealt.
    positions: tuple[Game, ...]

    @property
    def game(self) -> Game:
        return self.positions[-1]

    @property
    def finished(self) -> bool:
        return self.game.finished or (bool(self.record.left) and leaving_ends_match(self.record.rules))

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.finished:
            return None
        return places(self.record.rules, self.game.standings(), {leaver.seat for leaver in self.record.left})

    def result(self) -> dict[str, Any]:
        """What `basra replay --json` prints."""
        game = self.game
        figures = (
            {"points": list(game.points), "cards": list(game.cards), "basras": list(game.basras)}
            if isinstance(game, Basra)
            else {"flips": game.ply}
        )
        return {
            "finished": self.finished,
            **figures,
            "places": None if self.places is None else list(self.places),
            "shuffle": "verified" if self.record.shuffle else "absent",
        }


def replay(record: Record) -> Replay:
    """Check every deck and move, or raise a RecordError that names the round, the move and the cause."""
    rules = record.rules
    ends_at = min((leaver.ply for leaver in record.left if leaving_ends_match(rules)), default=None)
    game = start(rules, record.rounds[0].deck)
    positions = [game]
    for number, (deck, moves) in enumerate(record.rounds, 1):
        if number > 1:
            _check_round_is_due(game, number, len(record.rounds[number - 2].moves), bool(moves))
            game = positions[-1] = game.deal(deck)
        if record.shuffle and deck != record.shuffle.deck(rules, number - 1):
            raise in_round(number, RecordError(N_("the deck does not match the shuffle's secret and seeds")))
        for index, move in enumerate(moves, 1):
            try:
                if game.ply == ends_at:
                    raise RecordError(N_("the match has already ended, because a player left"))
                game = game.play(move)
            except BasraError as error:
                raise in_move(number, index, error) from None
            positions.append(game)
    _check_leavers(record, game)
    return Replay(record, tuple(positions))


def _check_round_is_due(game: Game, number: int, moves_before: int, has_moves: bool) -> None:
    if game.finished:
        cause = RecordError(N_("the match has already ended"))
        raise in_move(number, 1, cause) if has_moves else in_round(number, cause)
    if not game.awaits_deal:
        cause = RecordError(N_("this move is missing; only the last round may be unfinished"))
        raise in_move(number - 1, moves_before + 1, cause)


def _check_leavers(record: Record, game: Game) -> None:
    if len(record.left) > 1 and leaving_ends_match(record.rules):
        raise RecordError(N_("a duel ends when one player leaves, so “left” cannot name both"))
    for leaver in record.left:
        if leaver.ply > game.ply:
            raise RecordError(
                N_("seat %(seat)s leaves after move %(ply)s, but the record stops at move %(last)s"),
                seat=leaver.seat,
                ply=leaver.ply,
                last=game.ply,
            )
