"""Best play in a duel's last deal, on the engine's rules alone, so that a process without the core can explain it."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from games.engine.basra import Basra
from games.engine.captures import choices
from games.engine.cards import Card, Cards, in_order
from games.engine.moves import Move
from games.engine.rounds import just_laid
from games.engine.scoring import capture_lines, pile_lines

# Hands of four seldom need a thousand, and hands of six ten thousand. A joker on a huge floor could need millions.
MOST_MOVES_TRIED = 40_000


class _TooLongError(Exception):
    pass


class _Position(NamedTuple):
    """As the player to move sees it, who is "us"."""

    ours: Cards
    theirs: Cards
    floor: Cards
    # Our pile less theirs.
    cards_ahead: int
    # 1 if we captured last, -1 if they did.
    last_taker: int
    just_laid: bool


def best_ending(game: Basra) -> Basra | None:
    """The round after both sides have played for their lead in it. None if that is too long to work out."""
    search = _Search(game)
    try:
        while game.turn is not None:
            game = game.play(search.best_move(_position(game, game.turn)))
    except _TooLongError:
        return None
    return game


def _position(game: Basra, seat: int) -> _Position:
    hands, plays = game.round.hands, game.round.plays
    taker = next((1 if play.seat == seat else -1 for play in reversed(plays) if play.takes), 0)
    ahead = game.scores[seat].cards - game.scores[1 - seat].cards
    return _Position(hands[seat], hands[1 - seat], in_order(game.round.floor), ahead, taker, just_laid(plays))


class _Search:
    """Negamax with alpha-beta. A value is the lead that the player to move has still to gain."""

    def __init__(self, game: Basra) -> None:
        self.preset, self.stake, self.tried = game.rules.preset, game.stake, 0
        self.bounds: dict[_Position, tuple[float, float]] = {}
        self.ways: dict[tuple[Cards, Card, bool], list[tuple[int, Move, Cards]]] = {}

    def best_move(self, position: _Position) -> Move:
        best, found = -inf, None
        for points, move, after in self._moves(position):
            if (value := points - self._value(after, -inf, points - best)) > best:
                best, found = value, move
        assert found
        return found

    def _value(self, position: _Position, alpha: float, beta: float) -> float:
        ours, theirs, floor, ahead, taker, laid = position
        if not ours and theirs:
            return -self._value(_Position(theirs, ours, floor, -ahead, -taker, laid), -beta, -alpha)
        if not ours:
            ahead += taker * len(floor)
            leftover = sum(line.points for line in pile_lines(self.preset, floor))
            return taker * leftover + self.stake * ((ahead > 0) - (ahead < 0))
        lowest, highest = self.bounds.get(position, (-inf, inf))
        if lowest >= beta or lowest == highest:
            return lowest
        if highest <= alpha:
            return highest
        best = -inf
        for points, _, after in self._moves(position):
            best = max(best, points - self._value(after, points - beta, points - max(alpha, best)))
            if best >= beta:
                break
        self.bounds[position] = (best if best > alpha else lowest, best if best < beta else highest)
        return best

    def _moves(self, position: _Position) -> Iterator[tuple[int, Move, _Position]]:
        """The richest first, each with its points and the position that the other player then sees."""
        ours, theirs, floor, ahead, taker, laid = position
        ways = [way for card in ours for way in self._ways(floor, card, laid)]
        for points, move, left in sorted(ways, key=lambda way: (-way[0], len(way[2]))):
            self._spend(1)
            hand = tuple(card for card in ours if card != move.card)
            if move.takes:
                yield points, move, _Position(theirs, hand, left, -ahead - 1 - len(move.takes), -1, False)
            else:
                yield points, move, _Position(theirs, hand, left, -ahead, -taker, True)

    def _ways(self, floor: Cards, card: Card, laid: bool) -> list[tuple[int, Move, Cards]]:
        key = (floor, card, laid and self.preset.restricted)
        if key not in self.ways:
            found = choices(self.preset, floor, card, just_laid=laid)
            self._spend(len(found))
            self.ways[key] = [
                (
                    sum(line.points for line in capture_lines(self.preset, card, takes, basra)),
                    Move(card, takes),
                    tuple(each for each in floor if each not in takes) if takes else in_order((*floor, card)),
                )
                for takes, basra in found
            ]
        return self.ways[key]

    def _spend(self, moves: int) -> None:
        self.tried += moves
        if self.tried > MOST_MOVES_TRIED:
            raise _TooLongError
