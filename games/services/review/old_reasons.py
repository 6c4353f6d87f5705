"""Gives a grade that was stored with an older kind of reason a true one. Nothing is graded again."""

from functools import lru_cache
from typing import Any

from games.analysis.grades import Grade, explained
from games.analysis.reasons import VERSION
from games.engine.basra import Basra
from games.engine.rules import Rules

from . import round_replay
from .round_replay import WrittenRound
from .timeline import Timeline


def with_true_reason(timeline: Timeline, ply: int, stored: dict[str, Any]) -> dict[str, Any]:
    """`stored` is the grade of the move that led to this position."""
    if not stored["reason"] or stored["reason"].get("version") == VERSION:
        return stored
    written = timeline.rounds[timeline.round_of_move(ply)]
    return stored | {"reason": _reason(timeline.rules, written, ply, Grade.from_dict(stored))}


# Each step of a review asks for the same rounds again.
@lru_cache(maxsize=4096)
def _reason(rules: Rules, written: WrittenRound, ply: int, graded: Grade) -> dict[str, Any]:
    before = round_replay.positions(rules, written)[ply - 1 - written.start]
    assert isinstance(before, Basra)
    reason = explained(graded, before).reason
    assert reason
    return reason.as_dict()
