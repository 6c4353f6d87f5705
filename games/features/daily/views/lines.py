"""Two ways of playing one board, side by side from the move at which they part."""

from typing import NamedTuple

from games import naming
from games.engine.basra import Basra
from games.engine.cards import Cards
from games.engine.moves import parse_move
from games.engine.rounds import Play
from games.features.daily.models import Attempt, Board
from games.features.daily.scores import scored
from games.models import Move


class Line(NamedTuple):
    name: str
    result: int
    # Before any move, and then after each.
    positions: list[Basra]


class Step(NamedTuple):
    line: Line
    play: Play
    by_player: bool
    # The player's hand before the move, and their lead after it.
    hand: Cards
    lead: int


def _line(board: Board, name: str, result: int | None, moves: list[str]) -> Line:
    positions = [Basra.start(board.day.rules, board.deck)]
    for text in moves:
        positions.append(positions[-1].play(parse_move(text)))
    return Line(name, result or 0, positions)


def line_of(attempt: Attempt) -> Line:
    moves = Move.objects.filter(match=attempt.match_id).order_by("ply").values_list("text", flat=True)
    return _line(attempt.board, attempt.user.display_name, attempt.result, list(moves))


def best_line(board: Board) -> Line | None:
    """Of equal results a person's comes before a bot's, and the earliest first."""
    person = scored().filter(board=board).order_by("-result", "match").first()
    bot = board.bot_rounds.order_by("-result", "-pk").first()
    if bot and not (person and (person.result or 0) >= bot.result):
        return _line(board, naming.bot_name(bot.level), bot.result, bot.moves)
    return line_of(person) if person else None


def parting(own: Line, best: Line) -> int | None:
    """The number of the first move that differs."""
    both = zip(own.positions, best.positions, strict=True)
    return next((one.ply for one, other in both if one.last_move != other.last_move), None)


def step_of(line: Line, ply: int, seat: int) -> Step:
    before, after = line.positions[ply - 1 : ply + 1]
    assert after.last is not None
    lead = after.points[seat] - after.points[1 - seat]
    return Step(line, after.last, after.last.seat == seat, before.round.hands[seat], lead)
