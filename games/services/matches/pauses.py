"""What the players at a family's table can do: call a pause, end it, and let a bot play for someone who is away."""

from datetime import timedelta

from django.utils import timezone

from games.engine.errors import N_
from games.models import Seat
from games.services.refusals import RefusedError

from . import waits
from .changes import save_table
from .loading import locked
from .play import player_at
from .table import Sitter, Table

# Until then, only its caller can end a pause.
SHORTEST_PAUSE = timedelta(minutes=2)


def pause(match_id: int, user_id: int) -> Table:
    with locked(match_id) as table:
        caller, now = _player(table, user_id), timezone.now()
        if table.info.pause:
            return table
        # Otherwise one player could keep a match from ever going on.
        if Seat.objects.filter(match_id=match_id, index=caller.index, no_pause_at_ply=table.ply).exists():
            raise RefusedError(N_("your last pause was ended; you can call another once a card has been played"))
        waits_until = table.info.waits_until or now + waits.LONGEST_WAIT
        stopped = {"waits_until": waits_until, "due_at": None, "on_clock": False}
        return save_table(table, lobby=True, paused_at=now, paused_by=caller.index, **stopped)


def resume(match_id: int, user_id: int) -> Table:
    """End the pause. The table goes on waiting for anyone who is away, or is in another match."""
    with locked(match_id) as table:
        player, called, now = _player(table, user_id), table.info.pause, timezone.now()
        if called is None:
            return table
        seats = Seat.objects.filter(match_id=match_id)
        if player.index != called.seat:
            if now < called.since + SHORTEST_PAUSE:
                raise RefusedError(N_("for its first two minutes, only the player who called a pause can end it"))
            seats.filter(index=called.seat).update(no_pause_at_ply=table.ply)
        # Time away during a pause is not held against anyone.
        seats.exclude(away_since=None).update(away_since=now)
        return waits.follow(save_table(table, lobby=True, paused_at=None, paused_by=None), now)


def let_a_bot_play(match_id: int, user_id: int, seat: int) -> Table:
    """For someone whom the table waits for, until they are back. They have not left the match."""
    with locked(match_id) as table:
        chooser = _player(table, user_id)
        if any(one.index == seat and one.stand_in for one in table.info.sitters):
            return table
        if seat == chooser.index or seat not in [one.index for one in table.awaited]:
            raise RefusedError(N_("that player is not away"))
        if chooser.stand_in:
            raise RefusedError(N_("a bot is playing for you, so the others choose"))
        Seat.objects.filter(match_id=match_id, index=seat).update(stand_in=True)
        return waits.follow(save_table(table, lobby=True), timezone.now())


def _player(table: Table, user_id: int) -> Sitter:
    sitter = player_at(table, user_id)
    if not table.info.may_wait:
        raise RefusedError(N_("only an unrated table by link can wait"))
    return sitter
