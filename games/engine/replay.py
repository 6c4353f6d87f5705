"""Replays a record through the engine to get every position and the result."""

from dataclasses import dataclass
from typing import Any

from .basra import Basra
from .errors import N_, BasraError, RecordError
from .game import Game, start
from .moves import FLIP, Move
from .places import is_played_out, leaving_ends_match, places_after
from .record import Mark, Outcome, Record, bot_level, bot_seats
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
        return self.game.finished or any(leaver.ends_match(self.record.rules) for leaver in self.record.left)

    @property
    def places(self) -> tuple[int, ...] | None:
        if not self.finished:
            return None
        return places_after(self.record.rules, self.game.standings(), self.record.left)

    @property
    def outcome(self) -> Outcome | None:
        if not self.finished:
            return None
        return Outcome(self.places, tuple(self.game.points) if isinstance(self.game, Basra) else None)

    @property
    def contradicts_result(self) -> bool:
        """Whether the record claims anything that its moves do not give."""
        claims = zip(self.record.result or Outcome(), self.outcome or Outcome(aborted=True), strict=True)
        return any(claimed and claimed != true for claimed, true in claims)

    @property
    def was_aborted(self) -> bool:
        return bool(self.record.result and self.record.result.aborted) and not self.finished

    def mark(self, ply: int) -> Mark | None:
        """Of the move that led to this position. A leaver's later moves were a stand-in's, marked or not."""
        seat = self.positions[ply - 1].turn
        had_left = any(leaver.seat == seat and leaver.ply < ply for leaver in self.record.left)
        return self.record.marks.get(ply, Mark.STAND_IN if had_left else None)

    def is_own_move(self, ply: int) -> bool:
        record = self.record
        return not (self.mark(ply) or is_played_out(record.rules, record.left, bot_seats(record.players), ply))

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
    _check_seeds(record)
    ends_at = min((leaver.ply for leaver in record.left if leaver.ends_match(rules)), default=None)
    game = start(rules, record.rounds[0].deck)
    positions = [game]
    for number, (deck, moves) in enumerate(record.rounds, 1):
        if number > 1:
            _check_round_is_due(record, game, number)
            game = positions[-1] = game.deal(deck)
        if record.shuffle and deck != record.shuffle.deck(rules, number - 1):
            raise in_round(number, RecordError(N_("the deck does not match the shuffle's secret and seeds")))
        for index, move in enumerate(moves, 1):
            try:
                if game.ply == ends_at:
                    raise RecordError(N_("the match has already ended, because a player left"))
                _check_hand(record, game, move)
                game = game.play(move)
            except BasraError as error:
                raise in_move(number, index, error) from None
            positions.append(game)
    _check_leavers(record, game)
    return Replay(record, tuple(positions))


def _check_seeds(record: Record) -> None:
    """Nobody can vouch for a bot's seed, so a server that wrote one could choose the cards."""
    if record.shuffle and record.players:
        for seat, (name, seed) in enumerate(zip(record.players, record.shuffle.seeds, strict=True)):
            if seed and bot_level(name):
                raise RecordError(N_("the shuffle has a seed for seat %(seat)s, but a bot must have none"), seat=seat)


def _check_hand(record: Record, game: Game, move: Move) -> None:
    """The engine refuses this too, but names no hand, because its refusals also reach live tables."""
    if (
        isinstance(game, Basra)
        and game.turn is not None
        and move != FLIP
        and move.card not in game.round.hands[game.turn]
    ):
        raise RecordError(N_("%(card)s is not in that hand; %(turn)s"), card=move.card, turn=_turn(record, game))


def _turn(record: Record, game: Basra) -> RecordError:
    assert game.turn is not None
    hand = " ".join(game.round.hands[game.turn])
    if record.players and (name := record.players[game.turn]):
        template = N_("it is the turn of %(name)s (seat %(seat)s), who holds %(hand)s")
        return RecordError(template, name=name, seat=game.turn, hand=hand)
    return RecordError(
        N_("it is the turn of seat %(seat)s (counting from 0), who holds %(hand)s"), seat=game.turn, hand=hand
    )


def _check_round_is_due(record: Record, game: Game, number: int) -> None:
    if game.finished:
        cause = RecordError(N_("the match has already ended"))
        raise in_move(number, 1, cause) if record.rounds[number - 1].moves else in_round(number, cause)
    if not game.awaits_deal:
        assert isinstance(game, Basra)
        template = N_("this move is missing, and only the last round may be unfinished; %(turn)s")
        raise in_move(number - 1, len(game.round.plays) + 1, RecordError(template, turn=_turn(record, game)))


def _check_leavers(record: Record, game: Game) -> None:
    if len(record.left) > 1 and leaving_ends_match(record.rules):
        raise RecordError(N_("a duel ends when one player leaves, so “left” cannot name both"))
    if len(record.left) > 1 and any(leaver.concedes for leaver in record.left):
        raise RecordError(N_("a player who concedes must be the only one in “left”"))
    for leaver in record.left:
        if leaver.ply > game.ply:
            raise RecordError(
                N_("seat %(seat)s leaves after move %(ply)s, but the record stops at move %(last)s"),
                seat=leaver.seat,
                ply=leaver.ply,
                last=game.ply,
            )
