"""A table before the deal: what follows from who is seated, connected and seeded."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.errors import N_
from games.engine.game import start
from games.engine.shuffle import SEED
from games.models import EndReason, Match, Seat, Status, Unrated
from games.services.ratings.updates import why_unrated
from games.services.refusals import NotAllowedError, RefusedError

from . import pacing
from .changes import save_table
from .ending import end_match
from .loading import load, locked
from .play import store_deck
from .table import Table

SEED_WAIT = timedelta(seconds=5)
REMATCH_WAIT = timedelta(seconds=45)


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
    """After any change to a locked, waiting table: close it, deal it, or note what it waits for."""
    match = Match.objects.get(pk=table.id)
    assert match.expires_at is not None
    invitations_end = match.created_at + REMATCH_WAIT
    if match.rematch_of_id and now >= invitations_end:
        match.seats.filter(invited=True).delete()
    seats = list(match.seats.select_related("user").order_by("index"))
    people = [seat for seat in seats if seat.user_id and not seat.invited]
    ready = len(seats) == match.players and not any(seat.invited or seat.away_since for seat in seats)
    if not people or (now >= match.expires_at and not ready):
        _withdraw_offer(match)
        return end_match(table, EndReason.EXPIRED if people else EndReason.CANCELLED, now)

    unrated_because = why_unrated(match, seats, now) if match.wants_rated else ""
    columns: dict[str, object] = {
        "rated": match.wants_rated and not unrated_because,
        "unrated_because": unrated_because,
        "ready_at": (match.ready_at or now) if ready else None,
    }
    if match.host_id and match.host_id not in {seat.user_id for seat in people}:
        columns["host"] = people[0].user_id
    if not ready:
        due_at = invitations_end if any(seat.invited for seat in seats) else match.expires_at
        return save_table(table, lobby=lobby, due_at=due_at, **columns)
    seeds_due = (match.ready_at or now) + SEED_WAIT
    # Players learn of these only by sitting down, so they get the same seconds to read it and stand up.
    is_news = unrated_because in (Unrated.PAIR_LIMIT, Unrated.BARRED)
    if now < seeds_due and (is_news or not all(seat.seed for seat in people)):
        return save_table(table, lobby=lobby, due_at=seeds_due, **columns)
    _withdraw_offer(match)
    return _deal(table, columns, now)


def _deal(before: Table, columns: dict[str, object], now: datetime) -> Table:
    table = load(before.id)
    store_deck(table, 0)
    game = start(table.info.rules, table.shuffle.deck(table.info.rules, 0))
    dealt = Table(table.info, table.version, None, False, "", game, table.shuffle)
    due_at, on_clock = pacing.next_due(dealt, now)
    return save_table(
        dealt, lobby=True, status=Status.PLAYING, started_at=now, due_at=due_at, on_clock=on_clock, **columns
    )


def _withdraw_offer(match: Match) -> None:
    if previous := match.rematch_of_id:
        # The old table shows the offer. It is locked afterwards, since a rematch locks the two the other way round.
        transaction.on_commit(lambda: _refresh(previous), robust=True)


def _refresh(match_id: int) -> None:
    with locked(match_id) as table:
        save_table(table)
