"""The piece of an analysis that a worker process does. It imports no Django."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from games.analysis.chances import Chances, match_chances
from games.analysis.grades import grade
from games.analysis.luck.deals import DealLuck, luck_of_deals
from games.engine.basra import Basra
from games.engine.record_reader import read_record
from games.engine.replay import replay

# Few, since a live bot may have to wait for them.
MOVES_A_JOB = 4


class Graded(NamedTuple):
    grades: list[dict[str, Any]]
    # After each of those moves; the first job's begin with the position before any move.
    chances: list[Chances]
    # Of the deals that came just before any of those moves.
    luck: Sequence[DealLuck] = ()


@lru_cache(maxsize=4)
def _positions(record: str) -> list[Basra]:
    return [game for game in replay(read_record(record)).positions if isinstance(game, Basra)]


def grade_next(record: str, start: int) -> Graded:
    positions = _positions(record)[start : start + MOVES_A_JOB + 1]
    grades = [
        grade(before.observe(before.turn), after.last.move).as_dict()
        for before, after in pairwise(positions)
        if after.last
    ]
    luck = luck_of_deals(_positions(record), range(start, start + len(grades)))
    return Graded(grades, match_chances(positions)[1 if start else 0 :], luck)
