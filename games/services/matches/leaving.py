"""Resigning, timing out of a match, and coming back."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from basra_site.web.hooks import Hook
from games.bots.greedy import greedy_move
from games.engine.errors import N_
from games.engine.places import leaving_ends_match
from games.models import Author, EndReason, LeftWhy, Move, Seat
from games.services.refusals import RefusedError

from . import pacing, waits
from .changes import save_table
from .ending import end_match
from .loading import load, locked
from .origins import origin_of
from .play import append, player_at, restore_seat
from .table import Sitter, Table

ABSENCE = timedelta(minutes=5)


class Resignation(NamedTuple):
    # Both as they were just before it.
    table: Table
    sitter: Sitter
    now: datetime


# Sent under the match's lock, after `match_ended` if the resignation ends the match.
resigned = Hook[Resignation]()


def resign(match_id: int, user_id: int, for_good: bool = False) -> Table:
    """`for_good` is for a player who has no way back, and so may leave any match."""
    with locked(match_id) as table:
        sitter, now = player_at(table, user_id), timezone.now()
        if not (for_good or origin_of(table.info).may_resign):
            raise RefusedError(N_("this match cannot be resigned; you can leave it and come back"))
        after = leave(table, sitter, LeftWhy.RESIGNED, now)
        resigned.send(Resignation(table, sitter, now))
        return after


def claim_absence(match_id: int, user_id: int, seat: int) -> Table:
    """At a table with no clock, treat five minutes' absence as three timeouts."""
    with locked(match_id) as table:
        claimant, now = player_at(table, user_id), timezone.now()
        absent = next((one for one in table.info.sitters if one.index == seat and not table.is_out(one)), None)
        if table.info.days:
            raise RefusedError(N_("at a slow table, a player may be away until their time runs out"))
        if table.info.pause:
            raise RefusedError(N_("nobody can be marked as left during a pause"))
        if table.info.pace or not absent or absent is claimant or absent.played_by or not absent.away_since:
            raise RefusedError(N_("that player is not away"))
        if now - absent.away_since < ABSENCE:
            raise RefusedError(N_("a player can be marked as left only after five minutes away"))
        return leave(table, absent, LeftWhy.TIMEOUT, now)


def take_seat_back(table: Table, sitter: Sitter, now: datetime) -> Table:
    restore_seat(table, sitter)
    return _carry_on(load(table.id, table), sitter, now)


def leave(table: Table, sitter: Sitter, why: LeftWhy, now: datetime) -> Table:
    """Take a person out of a locked match."""
    if why == LeftWhy.TIMEOUT and not Move.objects.filter(match_id=table.id, author=Author.PERSON).exists():
        return end_match(table, EndReason.UNPLAYED, now)
    seat = Seat.objects.filter(match_id=table.id, index=sitter.index)
    # One who timed out, and resigns without having come back, has been gone since then.
    seat.update(left_why=why, left_ply=sitter.left_ply if sitter.left_why else table.ply, left_at=now)
    if leaving_ends_match(table.info.rules) or table.info.is_house:
        return end_match(table, EndReason(why), now)
    table = load(table.id, table)
    if all(other.bot or other.left_why or table.is_out(other) for other in table.info.sitters):
        return _play_out(table, now)
    return _carry_on(table, sitter, now)


def _carry_on(table: Table, changed: Sitter, now: datetime) -> Table:
    """Publish a seat's change of hands. Anyone else's clock runs on undisturbed."""
    if table.on_turn is None or table.on_turn.index != changed.index:
        return waits.follow(save_table(table, lobby=True), now)
    due_at, on_clock = pacing.next_due(table, now)
    return waits.follow(save_table(table, lobby=True, due_at=due_at, on_clock=on_clock), now)


def _play_out(table: Table, now: datetime) -> Table:
    """With no person left, finish at once. Greedy moves take microseconds, so the lock is soon released."""
    while table.game and table.game.turn is not None:
        table = append(table, greedy_move(table.game.observe(table.game.turn)), Author.BOT, now)
    return end_match(table, EndReason.PLAYED, now)
