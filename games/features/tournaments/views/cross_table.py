"""A round robin's results, with a row and a column for each entrant."""

from dataclasses import replace
from typing import NamedTuple

from games.features.tournaments.formats.pairing import next_round
from games.features.tournaments.formats.state import Format
from games.features.tournaments.models import Stage

from .board import Board


class Cell(NamedTuple):
    # "own", "won", "drawn", "lost", "void", "now", "later", or "unplayed" once the tournament is over.
    kind: str
    round: int = 0
    points: int | None = None
    counts: bool = True


_KINDS = {1: "won", 0.5: "drawn", 0: "lost", None: "now"}


def cells_of(board: Board) -> dict[int, tuple[Cell, ...]]:
    """Each entrant's row, in the order of the standings. Other formats have none."""
    state, cells = board.state, {}
    if state.format != Format.ROUND_ROBIN or not state.round:
        return {}
    is_on = board.tournament.status == Stage.PLAYING
    left_out = {line.entrant for line in board.standings if line.is_left_out}
    for before in range(state.round, state.rounds) if is_on else ():
        for meeting in next_round(replace(state, round=before)):
            cells[meeting.sides] = cells[meeting.sides[::-1]] = Cell("later", meeting.round)
    for number, rows in enumerate(board.played_rounds, 1):
        for row in rows:
            if not (row.how or is_on):
                continue
            counts = not row.how or left_out.isdisjoint(row.entrants)
            for side, pair in zip(row.sides, (row.entrants, row.entrants[::-1]), strict=False):
                cells[pair] = Cell("void") if row.is_void else Cell(_KINDS[side.score], number, side.points, counts)
    order = [line.entrant for line in board.standings]
    return {
        one: tuple(Cell("own") if one == other else cells.get((one, other), Cell("unplayed")) for other in order)
        for one in order
    }
