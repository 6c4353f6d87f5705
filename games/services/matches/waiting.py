"""A table before the deal, which waits until its players are seated, connected and have sent their seeds."""

from datetime import datetime

from django.utils import timezone

from games.engine.errors import N_
from games.engine.game import start
from games.engine.shuffle import SEED
from games.models import EndReason, Match, Seat, Status
from games.services.refusals import NotAllowedError, RefusedError

from . import pacing
from .changes import save_table
from .ending import end_match
from .loading import load, locked
from .origins import origin_of
from .play import store_deck
from .rated import why_unrated
from .table import Table


def add_seed(match_id: int, user_id: int | None, seed: str, known: Table | None = None) -> Table:
    """Keep a seat's first seed. One that comes twice, or after the deal, changes nothing."""
    if not SEED.fullmatch(seed):
        raise RefusedError(N_("a seed is 32 lower-case hex digits"))
    with locked(match_id, known) as table:
        sitter = table.info.sitter_for(user_id)
        if sitter is None:
            raise NotAllowedError(N_("you are watching this table, not playing at it"))
        if sitter.has_seed or table.info.status != Status.WAITING:
            return table
        Seat.objects.filter(match_id=match_id, index=sitter.index).update(seed=seed)
        return advance_waiting_table(table, timezone.now(), lobby=False)


def advance_waiting_table(table: Table, now: datetime, *, lobby: bool = True) -> Table:
    """After any change to a locked, waiting table: close it, deal it, or set its next deadline."""
    match = Match.objects.get(pk=table.id)
    origin = origin_of(match)
    seats: list[Seat] | None = list(match.seats.select_related("user").order_by("index"))
    assert seats is not None
    reason = EndReason.EXPIRED if _people(seats) else EndReason.CANCELLED
    if not _is_ready(match, seats) and now >= origin.no_show_deadline(match, seats):
        seats = origin.without_no_shows(match, seats, now)
    if not seats or not (people := _people(seats)):
        origin.stopped_waiting(match)
        return end_match(table, reason, now)

    match.unrated_because = why_unrated(match, seats, now) if match.wants_rated else ""
    match.ready_at = (match.ready_at or now) if _is_ready(match, seats) else None
    columns: dict[str, object] = {
        "rated": match.wants_rated and not match.unrated_because,
        "unrated_because": match.unrated_because,
        "ready_at": match.ready_at,
    }
    if match.host_id and match.host_id not in people:
        columns["host"] = people[0]
    due_at = origin.deal_time(match, seats) if match.ready_at else origin.no_show_deadline(match, seats)
    if not match.ready_at or now < due_at:
        return save_table(table, lobby=lobby, due_at=due_at, **columns)
    origin.stopped_waiting(match)
    return _deal(table, columns, now)


def _people(seats: list[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id and not seat.invited]


def _is_ready(match: Match, seats: list[Seat]) -> bool:
    return len(seats) == match.players and not any(seat.invited or seat.away_since for seat in seats)


def _deal(before: Table, columns: dict[str, object], now: datetime) -> Table:
    table = load(before.id)
    store_deck(table, 0)
    game = start(table.info.rules, table.shuffle.deck(table.info.rules, 0))
    dealt = Table(table.info, table.version, None, False, "", game, table.shuffle)
    due_at, on_clock = pacing.next_due(dealt, now)
    return save_table(
        dealt, lobby=True, status=Status.PLAYING, started_at=now, due_at=due_at, on_clock=on_clock, **columns
    )
