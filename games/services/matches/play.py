"""Playing a move, for people, bots and timeouts alike.

Writing an ordinary move with a lock and a read first would cost 13% more on PostgreSQL, and up to 3% on SQLite.
"""

from datetime import datetime

from django.utils import timezone

from games import models
from games.engine.errors import N_, BasraError
from games.engine.moves import Move, parse_move
from games.models import Author, EndReason, LeftWhy, Round, Seat, Status
from games.services.refusals import NotAllowedError, RefusedError

from . import one_clock, pacing, sql, waits
from .changes import announce_move, save_table
from .ending import end_match
from .loading import load, locked
from .table import Sitter, Table

NOT_SEATED = N_("you are watching this table, not playing at it")


def player_at(table: Table, user_id: int | None) -> Sitter:
    """The person's seat in a match that is being played."""
    sitter = table.info.sitter_for(user_id)
    if sitter is None:
        raise NotAllowedError(NOT_SEATED)
    if table.info.status == Status.WAITING:
        raise RefusedError(N_("the cards have not been dealt yet"))
    if table.info.has_ended:
        raise RefusedError(N_("the match has already ended"))
    if sitter.left_why == LeftWhy.RESIGNED:
        raise RefusedError(N_("you have resigned from this match"))
    if table.is_out(sitter):
        raise RefusedError(N_("you are out of this game"))
    return sitter


def play_own_move(match_id: int, user_id: int | None, move: Move, ply: int, known: Table | None = None) -> Table:
    """A person's move, chosen when `ply` moves had been made. It also takes back a seat lost to timeouts."""
    if known and (after := _play_without_reading(known, user_id, move, ply)):
        return after
    with locked(match_id, known) as table:
        sitter = _mover(table, user_id, ply)
        if not (sitter.timeouts_in_a_row or sitter.left_why):
            return play(table, move, Author.PERSON, timezone.now())
        restore_seat(table, sitter)
        return play(load(match_id, table), move, Author.PERSON, timezone.now(), seats_changed=True)


def is_stored(match_id: int, user_id: int | None, move: Move, ply: int) -> bool:
    """Whether the person's seat made this very move at this ply."""
    seat = Seat.objects.filter(match=match_id, user=user_id or 0).values("index")
    stored = [parse_move(row.text) for row in models.Move.objects.filter(match=match_id, ply=ply, seat__in=seat)]
    return any(
        made.card == move.card and set(made.takes or ()) == set(move.takes or made.takes or ()) for made in stored
    )


def _mover(table: Table, user_id: int | None, ply: int) -> Sitter:
    sitter = player_at(table, user_id)
    if table.info.pause:
        raise RefusedError(N_("play is paused, so that move was not played"))
    if ply != table.ply:
        raise RefusedError(N_("the table had moved on, so that move was not played"))
    if table.on_turn is not sitter:
        raise RefusedError(N_("it is not your turn"))
    return sitter


def _play_without_reading(known: Table, user_id: int | None, move: Move, ply: int) -> Table | None:
    """An ordinary move is written without a lock or a read first. For any other, and for a refusal, this gives None."""
    try:
        sitter, after = _mover(known, user_id, ply), known.after(move, Author.PERSON)
    except BasraError:
        # `known` may be old, so only the locked table can refuse.
        return None
    before, game, now = known.game, after.game, timezone.now()
    assert before is not None and game is not None
    if sitter.timeouts_in_a_row or sitter.left_why or game.finished or game.rounds_dealt != before.rounds_dealt:
        return None
    if known.info.someone_may_be_away or known.info.waits_until:
        # Subscribers to `tables_saved` need the lock, and so does a wait.
        return None
    due = pacing.next_due(after, now)
    if not sql.append_and_advance(known.id, known.version, ply, sitter.index, str(game.last_move), now, *due):
        return None
    after = after.at(known.version + 1, *due)
    announce_move(after)
    return after


def restore_seat(table: Table, sitter: Sitter) -> None:
    if sitter.left_why and sitter.user_id and not one_clock.may_take_over(table.info, sitter.user_id):
        raise RefusedError(N_("finish the match that you are playing first"))
    seat = Seat.objects.filter(match_id=table.id, index=sitter.index)
    came_back = {"came_back": True} if sitter.left_why else {}
    seat.update(timeouts_in_a_row=0, left_why="", left_ply=None, left_at=None, **came_back)


def play(table: Table, move: Move, author: str, now: datetime, *, seats_changed: bool = False) -> Table:
    """Play the move of the seat on turn at a locked table, and announce it."""
    after = append(table, move, author, now)
    assert after.game is not None
    if after.game.finished:
        return end_match(after, EndReason.PLAYED, now)
    due_at, on_clock = pacing.next_due(after, now)
    if seats_changed or table.info.waits_until:
        waits_until = now + waits.LONGEST_WAIT if table.info.waits_until else None
        saved = save_table(after, ply=after.ply, due_at=due_at, on_clock=on_clock, waits_until=waits_until)
        return waits.follow(saved, now)
    after = after.at(table.version + 1, due_at, on_clock)
    sql.advance_match(after.id, after.ply, after.version, due_at, on_clock)
    announce_move(after)
    return waits.follow(after, now) if after.info.someone_may_be_away else after


def append(table: Table, move: Move, author: str, now: datetime) -> Table:
    """Check the move and store it, with the next round's deck if it ends a round."""
    before, after = table.game, table.after(move, author)
    game = after.game
    assert before is not None and before.turn is not None and game is not None
    sql.append_move(table.id, before.ply, before.turn, str(game.last_move), author, now)
    if game.rounds_dealt != before.rounds_dealt:
        store_deck(table, before.rounds_dealt)
    return after


def store_deck(table: Table, number: int) -> None:
    deck = table.shuffle.deck(table.info.rules, number)
    Round.objects.create(match_id=table.id, number=number, deck=" ".join(deck))
