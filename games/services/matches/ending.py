"""Ending a match. Its result is written in the transaction of the move or the leaving that ends it."""

import logging
from datetime import datetime
from typing import NamedTuple

from django.db import transaction

from basra_site.web.hooks import Hook
from games.engine.basra import Basra
from games.engine.places import places
from games.models import EndReason, LeftWhy, Result, Seat, Status

from .changes import save_table
from .highlights import note_highlights
from .loading import read_rows
from .table import Table
from .timeouts import missed_too_much

logger = logging.getLogger(__name__)

_ABORTING = (EndReason.UNPLAYED, EndReason.ABANDONED, EndReason.EXPIRED, EndReason.CANCELLED)
_RESULT = (
    *("ended_at", "place", "result", "points", "basras", "rounds", "jack_basras", "behind_by"),
    *("preset", "rated", "in_team", "bots_against"),
)


class MatchEnd(NamedTuple):
    # As it was before it ended. Its `game` is None if it was never dealt.
    table: Table
    reason: EndReason
    # Saved with their results.
    seats: list[Seat]
    # One for each side; None if the match was aborted.
    places: tuple[int, ...] | None
    now: datetime


# Sent under the match's lock, once for each match.
match_ended = Hook[MatchEnd]()


def end_match(table: Table, reason: EndReason, now: datetime) -> Table:
    """End a locked match, for any reason."""
    assert not table.info.has_ended
    stored = Seat.objects.filter(match_id=table.id)
    aborted = reason in _ABORTING
    if aborted:
        rules = table.info.rules
        stored.update(ended_at=now, result=Result.ABORTED, preset=rules.preset.name, rated=False, in_team=rules.teams)
    seats = read_rows([table.id])[0].seats
    if aborted and table.game:
        for seat in seats:
            seat.note_bots_against(seats, table.info.rules.teams)
            seat.save(update_fields=["bots_against"])
    match_ended.send(MatchEnd(table, reason, seats, None if aborted else _place(table, reason, seats, now), now))
    if table.game is None:
        stored.delete()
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
        waits_until=None,
        paused_at=None,
        paused_by=None,
    )


def _place(table: Table, reason: EndReason, seats: list[Seat], now: datetime) -> tuple[int, ...]:
    game, rules = table.game, table.info.rules
    assert game is not None
    for seat in filter(missed_too_much, seats):
        # Nobody else leaves after the last move, so records and pages tell this kind of leaver by that ply.
        seat.left_why, seat.left_ply, seat.left_at = LeftWhy.TIMEOUT, table.ply, now
        seat.save(update_fields=["left_why", "left_ply", "left_at"])
    left = {seat.index for seat in seats if seat.left_why}
    placed = places(rules, game.standings(), left, conceded=reason != EndReason.PLAYED)
    for seat in seats:
        side = rules.side_of(seat.index)
        seat.ended_at, seat.place, seat.preset = now, placed[side], rules.preset.name
        seat.rated, seat.in_team = table.info.rated, rules.teams
        seat.note_bots_against(seats, rules.teams)
        if seat.left_why or seat.place > 1:
            seat.result = Result.LOSS
        else:
            seat.result = Result.WIN if placed.count(1) == 1 else Result.DRAW
        if isinstance(game, Basra):
            seat.points, seat.basras, seat.rounds = game.points[side], game.basras[side], game.rounds_dealt
            note_highlights(seat, game)
        seat.save(update_fields=_RESULT)
    return placed
