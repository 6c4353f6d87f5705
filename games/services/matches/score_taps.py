"""Tapping past a round's score. Once everyone has, a bot need not wait for it. No tap moves a person's clock."""

from datetime import datetime

from games.models import Seat

from . import pacing
from .changes import save_table
from .loading import locked
from .play import player_at
from .table import Table


def tap_past_score(match_id: int, user_id: int | None, number: int, now: datetime, known: Table | None = None) -> None:
    """`number` counts rounds from 1. A tap that is late, early or repeated changes nothing."""
    with locked(match_id, known) as table:
        if table.info.has_ended:
            return
        sitter = player_at(table, user_id)
        is_awaited = number == pacing.score_on_show(table) and sitter in pacing.readers(table)
        if not (is_awaited and any(one.played_by for one in table.info.sitters)):
            return
        Seat.objects.filter(match=match_id, index=sitter.index).update(scores_read=number)
        due_at = table.due_at
        if due_at and pacing.readers(table) == [sitter] and table.on_turn and table.on_turn.played_by:
            due_at = min(due_at, now + pacing.after_the_last_tap(table))
        save_table(table, due_at=due_at)
