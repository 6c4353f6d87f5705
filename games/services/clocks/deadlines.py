"""What the ticker does with a match that is due. Every step checks again under the lock, so any number of
processes may try the same one."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from basra_site.web.hooks import Hook
from games.bots.greedy import greedy_move
from games.bots.levels import choose
from games.engine.game import View
from games.engine.moves import FLIP, Move
from games.engine.observation import Observation
from games.models import Author, LeftWhy, Match, Seat, Status
from games.services.matches import pacing, timeouts, waits
from games.services.matches.bot_levels import searches
from games.services.matches.leaving import leave
from games.services.matches.loading import load, locked
from games.services.matches.origins import TABLE, Origin, origin_of
from games.services.matches.play import play
from games.services.matches.table import STAND_IN_LEVEL, Sitter, Table
from games.services.matches.waiting import advance_waiting_table
from games.services.workers.pool import Core, workers

# If a bot's process dies while it thinks, another takes the turn over after this long.
BOT_LEASE = timedelta(seconds=10)
# How soon a bot asks again whether the core has been compiled.
CORE_WAIT = timedelta(seconds=2)
POSTPONEMENT = timedelta(seconds=30)


class BotTurn(NamedTuple):
    """A search that this process has leased, and must answer with `play_bot_move`."""

    match_id: int
    level: str
    view: View
    origin: Origin = TABLE


class Timeout(NamedTuple):
    table: Table
    sitter: Sitter


# Sent under the match's lock when a person's turn runs out, before anything is played for them.
timed_out = Hook[Timeout]()


def act(match_id: int, now: datetime, known: Table | None = None) -> BotTurn | None:
    with locked(match_id, known) as table:
        if table.due_at is None or table.due_at > now:
            return None
        if table.info.status == Status.WAITING:
            advance_waiting_table(table, now)
            return None
        sitter = table.on_turn
        assert sitter is not None and table.game is not None
        view = table.game.observe(sitter.index)
        if pacing.owes(table.game):
            play(table, FLIP, Author.OWED, now)
            return None
        if not sitter.played_by:
            # When a process stops, its players are marked as away without their tables being read.
            if not waits.follow(table, now).info.waits_until:
                _time_out(table, sitter, view, now)
            return None
        turn = BotTurn(match_id, sitter.played_by, view, origin_of(table.info))
        if searches(turn.level) and isinstance(view, Observation):
            core = workers.core
            if core is Core.READY:
                return turn if _put_off(match_id, now, BOT_LEASE) else None
            if not (core.is_lacking and turn.origin.may_weaken(turn.level)):
                _put_off(match_id, now, POSTPONEMENT if core.is_lacking else CORE_WAIT)
                return None
            turn = turn._replace(level=STAND_IN_LEVEL)
    play_bot_move(turn, choose(turn.level, view, seed=match_id), table)
    return None


def _put_off(match_id: int, now: datetime, wait: timedelta) -> bool:
    """False if another has just done so. The version stays, since no viewer sees this; so it reads the column."""
    return bool(Match.objects.filter(pk=match_id, due_at__lte=now).update(due_at=now + wait))


def play_bot_move(turn: BotTurn, move: Move, known: Table | None = None) -> None:
    """Play what a bot chose, unless meanwhile the turn has gone, its owner has come back or play is paused."""
    with locked(turn.match_id, known) as table:
        if table.ply == turn.view.ply and table.on_turn and table.on_turn.played_by and not table.info.pause:
            play(table, origin_of(table.info).settle_bot_move(table, move), Author.BOT, timezone.now())


def _time_out(table: Table, sitter: Sitter, view: View, now: datetime) -> None:
    timed_out.send(Timeout(table, sitter))
    seat = Seat.objects.filter(match_id=table.id, index=sitter.index)
    seat.update(**timeouts.counts_after_one_more(sitter, view))
    if timeouts.one_more_is_leaving(sitter, view):
        leave(table, sitter, LeftWhy.TIMEOUT, now)
    else:
        play(load(table.id, table), greedy_move(view), Author.TIMEOUT, now, seats_changed=True)


def postpone(match_id: int, now: datetime) -> None:
    """Set aside a match that the ticker could not handle, so that the others go on."""
    due = Match.objects.filter(pk=match_id, due_at__lte=now)
    due.update(due_at=now + POSTPONEMENT, version=F("version") + 1)
