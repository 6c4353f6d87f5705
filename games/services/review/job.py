"""The piece of an analysis that a worker process does. It imports no Django."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple, cast

from games.analysis.chances import match_chances
from games.analysis.grades import explained, grade
from games.analysis.luck.deals import DealLuck, luck_of_deals
from games.engine.basra import Basra
from games.engine.rules import Rules

from . import round_replay
from .round_replay import WrittenRound

# Few, since a live bot may have to wait for them.
MOVES_A_JOB = 12
# Fewer still where nobody waits for the result, since such work can go on for days.
MOVES_AN_IDLE_JOB = 4


class Job(NamedTuple):
    rules: Rules
    written: WrittenRound
    # Empty if no round follows.
    next_deck: str
    # The positions before its moves, counted from the start of the match.
    plies: range
    # An older analysis has its chances, and its luck, up to these plies. Its moves are graded again for their choices.
    graded: int
    luck_until: int


class Graded(NamedTuple):
    """It is stored by its fields' names."""

    grades: Sequence[dict[str, Any]] = ()
    # After each of those moves. Those of a match's first move begin with the position before it.
    chances: Sequence[Sequence[float]] = ()
    # Of the deals that came just before any of the moves.
    luck: Sequence[DealLuck] = ()


def joined(parts: Iterable[Graded]) -> Graded:
    columns: Iterable[Iterable[Any]] = zip(Graded(), *parts, strict=True)
    return Graded(*([each for part in column for each in part] for column in columns))


def run(job: Job) -> Graded:
    """It replays only its own round."""
    games = cast(list[Basra], list(round_replay.positions(job.rules, job.written)))
    first, last = job.plies.start - job.written.start, job.plies.stop - job.written.start
    luck = _luck(games, range(max(first, job.luck_until - job.written.start), last))
    if job.next_deck:
        games[-1] = games[-1].deal(tuple(job.next_deck.split()))
    grades = [
        explained(grade(before.observe(before.turn), after.last.move), before).as_dict()
        for before, after in pairwise(games[first : last + 1])
        if after.last
    ]
    ungraded = games[max(first, job.graded - job.written.start) : last + 1]
    return Graded(grades, match_chances(ungraded)[1 if ungraded[0].ply else 0 :] if len(ungraded) > 1 else [], luck)


def _luck(games: Sequence[Basra], indices: range) -> list[DealLuck]:
    end = games[-1]
    if end.turn is not None or not indices:
        return []
    # Luck is for the rounds that the last position counts as finished, and a round replayed alone lacks the others.
    counted = replace(end, finished_rounds=end.finished_rounds[-1:] * end.rounds_dealt)
    return luck_of_deals([*games[:-1], counted], indices)
