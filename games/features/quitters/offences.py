"""Decides who has abandoned a match with strangers, or has not come to one."""

from datetime import datetime

from accounts.models import User
from games.engine.places import is_early, leaving_ends_match
from games.extension import QUICK_MATCH, TIME_TO_ARRIVE, MatchEnd, Resignation, Table
from games.models import EndReason, LeftWhy, Match

from .models import LastOutage, Offence
from .strikes import OPEN_ORIGINS, strike


def judge_resignation(resignation: Resignation) -> None:
    """At once, since a larger table may play on for a long time."""
    table, sitter, now = resignation
    stayed = any(other.user_id and not other.left_why for other in table.info.sitters if other.index != sitter.index)
    if _is_open(table) and stayed and not _may_resign(table, sitter.index):
        _strike_unless_excused(table, [sitter.user_id], Offence.RESIGNED, now)


def judge_absences(end: MatchEnd) -> None:
    """Only at the end, since a player who timed out may come back until then."""
    if not _is_open(end.table):
        return
    # If everyone is cut off, the fault may lie in the site's own connection, which the server cannot see.
    if end.places and any(seat.user_id and not (seat.left_why or seat.away_since) for seat in end.seats):
        gone = [seat.user_id for seat in end.seats if seat.left_why == LeftWhy.TIMEOUT]
        _strike_unless_excused(end.table, gone, Offence.TIMEOUT, end.now)
    elif end.reason == EndReason.EXPIRED and end.table.info.origin == QUICK_MATCH.name:
        _strike_unless_excused(end.table, _no_shows(end), Offence.NO_SHOW, end.now)


def note_outage(now: datetime) -> None:
    LastOutage.objects.update_or_create(pk=1, defaults={"ended_at": now})


def _is_open(table: Table) -> bool:
    return table.info.listed and table.info.origin in OPEN_ORIGINS


def _may_resign(table: Table, seat: int) -> bool:
    """Late in a match, unless the player is winning and leaves the others to go on with a bot."""
    rules = table.info.rules
    assert table.game is not None
    if is_early(table.ply, rules.target):
        return False
    rivals = table.game.standings()
    own = rivals.pop(rules.side_of(seat))
    return leaving_ends_match(rules) or own <= max(rivals)


def _no_shows(end: MatchEnd) -> list[int | None]:
    # A page sends its seed as it connects, so a seed shows that the player came, even if they have gone again.
    missing = [seat.user_id for seat in end.seats if seat.away_since and not seat.seed]
    # Once someone has stood up, the table is no longer offered to those who have not seen it.
    if len(end.seats) < end.table.info.rules.players or len(missing) == sum(not seat.bot for seat in end.seats):
        return []
    # "Stop looking" closes the table early, and keeps nobody waiting.
    waited_out = Match.objects.filter(pk=end.table.id, created_at__lte=end.now - TIME_TO_ARRIVE)
    return missing if waited_out.exists() else []


def _strike_unless_excused(table: Table, user_ids: list[int | None], offence: Offence, now: datetime) -> None:
    if not user_ids:
        return
    opened_at = Match.objects.filter(pk=table.id).values("created_at")
    if LastOutage.objects.filter(ended_at__gte=opened_at).exists():
        return
    # An account that was closed during the match had no way to finish it.
    for user_id in User.objects.filter(pk__in=user_ids, is_active=True).order_by("pk").values_list("pk", flat=True):
        strike(user_id, offence, now, table.id)
