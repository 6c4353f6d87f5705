"""A table before the deal, which waits until its players are seated, connected and have sent their seeds.

At a slow table they need not be connected. At one with a clock they must have no other match to finish.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from basra_site.web.hooks import Hook
from basra_site.web.rows import run, update
from games.engine.errors import N_
from games.engine.game import start
from games.engine.shuffle import SEED
from games.models import EndReason, Match, Seat, Status, Vacated
from games.services.refusals import NotAllowedError, RefusedError

from . import house, one_clock, pacing, sql
from .admission import turned_away
from .changes import announce_lobby, announce_tables
from .ending import end_match
from .loading import Rows, locked, read_rows, table_from
from .origins import offer_origins, origin_of
from .play import NOT_SEATED, store_deck
from .rated import why_unrated
from .table import Table

_CHANGING = (
    *("due_at", "host", "on_clock", "pace", "rated", "ready_at"),
    *("started_at", "status", "unrated_because", "version"),
)
_OFFERS = (
    "SELECT m.id, s.user_id FROM games_seat s JOIN games_match m ON m.id = s.match_id"
    " WHERE s.user_id IN (%s) AND s.ended_at IS NULL AND m.started_at IS NULL AND m.days = 0 AND m.origin IN (%s)"
)
MOST_VACATED_KEPT = 20


class Vacating(NamedTuple):
    match: Match
    user_ids: Collection[int | None]
    why: Vacated


# Sent under the match's lock, while these people still have their seats.
seats_vacating = Hook[Vacating]()


def check_seed(seed: str) -> None:
    if not SEED.fullmatch(seed):
        raise RefusedError(N_("a seed is 32 lower-case hex digits"))


def add_seed(match_id: int, user_id: int | None, seed: str, known: Table | None = None) -> Table:
    """Keep a seat's first seed. One that comes twice, or after the deal, changes nothing."""
    check_seed(seed)
    with locked(match_id, known) as table:
        sitter = table.info.sitter_for(user_id)
        if sitter is None:
            raise NotAllowedError(NOT_SEATED)
        if sitter.has_seed or table.info.status != Status.WAITING:
            return table
        run('UPDATE games_seat SET seed = %s WHERE match_id = %s AND "index" = %s', seed, match_id, sitter.index)
        return advance_waiting_table(table, timezone.now(), lobby=False)


def advance_waiting_table(table: Table, now: datetime, *, lobby: bool = True) -> Table:
    """After any change to a locked, waiting table: close it, deal it, or set its next deadline."""
    return advance_rows(read_rows([table.id])[0], now, lobby=lobby, seated_before=table.info.user_ids)


def advance_rows(rows: Rows, now: datetime, *, lobby: bool = True, seated_before: Sequence[int] = ()) -> Table:
    """`advance_waiting_table` for a caller that has just read the rows. It changes them as it saves them."""
    match, origin = rows.match, origin_of(rows.match)
    concerned = {*seated_before, *(seat.user_id for seat in rows.seats if seat.user_id)}
    if lapsed := [seat for seat in rows.seats if seat.kept_until and seat.kept_until <= now]:
        vacate(match, [seat.user_id for seat in lapsed], Vacated.LAPSED)
        rows, lobby = rows._replace(seats=[seat for seat in rows.seats if seat not in lapsed]), True
    if gone := turned_away(match, rows.seats):
        for user_id, why in gone.items():
            vacate(match, [user_id], why)
        origin.turned_someone_away(match)
        rows, lobby = rows._replace(seats=[seat for seat in rows.seats if seat.user_id not in gone]), True
    one_clock.note_who_is_busy(match, rows.seats, now)
    seats: list[Seat] | None = rows.seats
    if called_off := origin.is_called_off(match, rows.seats):
        seats = None
    elif not _is_ready(match, rows.seats) and now >= _waits_until(match, rows.seats):
        seats = origin.without_no_shows(match, rows.seats, now)
    people = _people(seats or [])
    if not seats or (origin.needs_people and not people):
        origin.stopped_waiting(match)
        announce_lobby(concerned, match.listed)
        ran_out = lapsed or (_people(rows.seats) and not called_off)
        return end_match(table_from(rows), EndReason.EXPIRED if ran_out else EndReason.CANCELLED, now)

    rows = rows._replace(seats=seats)
    said_unrated = bool(match.unrated_because)
    match.unrated_because = why_unrated(match, seats, now) if match.wants_rated else ""
    match.rated = match.wants_rated and not match.unrated_because
    alone = house.lone_player(match.players, seats) if match.rated else None
    if alone:
        match.pace = 0
    # As when a bot gets up: the others sat down to an unrated match.
    if said_unrated and match.rated and match.host_id not in (None, alone) and not origin.is_offer:
        ask_to_agree(match, seats)
    match.ready_at = (match.ready_at or now) if _is_ready(match, seats) else None
    if match.host_id and match.host_id not in people:
        match.host_id = people[0]
    deadline = origin.deal_time(match, seats) if match.ready_at else _waits_until(match, seats)
    match.due_at = min([deadline, *(seat.kept_until for seat in seats if seat.kept_until)])
    match.version += 1
    table = table_from(rows)
    if match.ready_at and now >= match.due_at and one_clock.may_deal(match, seats) and house.may_deal(match, seats):
        origin.stopped_waiting(match)
        table, lobby = _deal(table, match, now), True
        if not match.days:
            # After the commit, since it locks other matches.
            transaction.on_commit(lambda: _withdraw_from_offers(people), robust=True)
    update(match, *_CHANGING)
    announce_tables([table], only_presence=not lobby)
    if lobby:
        announce_lobby(concerned, match.listed)
    return table


def ask_to_agree(match: Match, seats: Sequence[Seat]) -> None:
    """The terms of a locked, waiting table have changed. It is not dealt until each person but the host agrees."""
    match.revision += 1
    match.save(update_fields=["revision"])
    for seat in seats:
        if seat.user_id and seat.user_id != match.host_id:
            seat.must_agree = True
            seat.save(update_fields=["must_agree"])


def vacate(match: Match, user_ids: Collection[int | None], why: Vacated) -> None:
    """Take these people's seats at a locked, waiting table, and note why."""
    seats_vacating.send(Vacating(match, user_ids, why))
    Seat.objects.filter(match_id=match.id, user__in=user_ids).delete()
    noted = match.vacated | {str(user_id): why for user_id in user_ids}
    match.vacated = dict(list(noted.items())[-MOST_VACATED_KEPT:])
    match.save(update_fields=["vacated"])


def _withdraw_from_offers(user_ids: list[int]) -> None:
    for match_id, user_id in run(_OFFERS, user_ids, offer_origins()):
        with locked(match_id) as table:
            if table.info.status == Status.WAITING:
                vacate(Match.objects.get(pk=match_id), [user_id], Vacated.LAPSED)
                advance_waiting_table(table, timezone.now())


def _people(seats: list[Seat]) -> list[int]:
    return [seat.user_id for seat in seats if seat.user_id and not seat.invited]


def _is_ready(match: Match, seats: list[Seat]) -> bool:
    needs_pages = origin_of(match).takes_seeds and not match.days
    missing = any(seat.invited or seat.must_agree or seat.busy or (seat.away_since and needs_pages) for seat in seats)
    return len(seats) == match.players and not missing


def _waits_until(match: Match, seats: list[Seat]) -> datetime:
    origin = origin_of(match)
    if one_clock.is_held_up(match, seats):
        return origin.busy_deadline(match, seats)
    return origin.no_show_deadline(match, seats)


def _deal(waiting: Table, match: Match, now: datetime) -> Table:
    info, shuffle = replace(waiting.info, status=Status.PLAYING), waiting.shuffle
    store_deck(waiting, 0)
    dealt = Table(info, match.version, None, False, "", start(info.rules, shuffle.deck(info.rules, 0)), shuffle)
    match.status, match.started_at = Status.PLAYING, now
    match.due_at, match.on_clock = pacing.next_due(dealt, now)
    return dealt.at(match.version, match.due_at, match.on_clock)


def extend_waits(until: Mapping[int, datetime]) -> None:
    """Keeps each of these waiting tables, by id, open at least until its time."""
    if until:
        with transaction.atomic():
            sql.lock_matches(list(until))
            for time in set(until.values()):
                ids = [pk for pk in until if until[pk] == time]
                Match.objects.filter(pk__in=ids, expires_at__lt=time).update(expires_at=time)
