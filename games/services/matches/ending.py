"""Ending a match. Places, ratings and careers are written in the transaction of the move or leaving that ends it."""

import logging
from datetime import datetime

from django.db import transaction

from games.engine.basra import Basra
from games.engine.places import places
from games.models import EndReason, Result, Seat, Status
from games.services.ratings.careers import count_match
from games.services.ratings.updates import rate

from .changes import save_table
from .table import Table

logger = logging.getLogger(__name__)

_ABORTING = (EndReason.UNPLAYED, EndReason.EXPIRED, EndReason.CANCELLED)


def end_match(table: Table, reason: EndReason, now: datetime) -> Table:
    """End a locked match, however it came to its end."""
    assert not table.info.has_ended
    seats = Seat.objects.filter(match_id=table.id)
    aborted = reason in _ABORTING
    if table.game is None:
        seats.delete()
    elif aborted:
        seats.update(ended_at=now, result=Result.ABORTED)
    else:
        _place(table, list(seats.select_related("user").order_by("index")), now)
    if table.game:
        count_match(table.id)
    transaction.on_commit(lambda: logger.info("Match %d ended (%s) after %d moves.", table.id, reason, table.ply))
    return save_table(
        table,
        lobby=True,
        status=Status.ABORTED if aborted else Status.FINISHED,
        end_reason=reason,
        rated=table.info.rated and not aborted,
        ply=table.ply,
        ended_at=now,
        due_at=None,
        on_clock=False,
    )


def _place(table: Table, seats: list[Seat], now: datetime) -> None:
    game, rules = table.game, table.info.rules
    assert game is not None
    placed = places(rules, game.standings(), {seat.index for seat in seats if seat.left_why})
    for seat in seats:
        side = rules.side_of(seat.index)
        seat.ended_at, seat.place = now, placed[side]
        if seat.left_why or seat.place > 1:
            seat.result = Result.LOSS
        else:
            seat.result = Result.WIN if placed.count(1) == 1 else Result.DRAW
        if isinstance(game, Basra):
            seat.points, seat.basras, seat.rounds = game.points[side], game.basras[side], game.rounds_dealt
        seat.save(update_fields=["ended_at", "place", "result", "points", "basras", "rounds"])
    if table.info.rated:
        rate(table.id, rules, seats, placed, now)
