"""Who has a page open at which table, whichever process holds the socket."""

from collections.abc import Callable, Collection, Mapping
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from basra_site.web.rows import run
from games.models import Status

from . import sql, waits
from .changes import announce_tables
from .loading import read_rows, table_from
from .table import Table
from .waiting import advance_rows

# A player, and the match at which they have sockets; None for any other page.
Place = tuple[int, int | None]

_STORED = "SELECT id, user_id, match_id FROM games_presence WHERE process_id = %s AND user_id IN (%s)"
_INSERT = "INSERT INTO games_presence (process_id, user_id, match_id, sockets) VALUES "
# Each person's seat, with whether it is marked as away and whether it has a socket.
_SEATS = (
    "SELECT id, match_id, user_id, away_since IS NOT NULL,"
    " EXISTS (SELECT 1 FROM games_presence p WHERE p.match_id = s.match_id AND p.user_id = s.user_id)"
    " FROM games_seat s WHERE match_id IN (%s) AND user_id IS NOT NULL"
)


def open_sockets_of(user_ids: Collection[int]) -> dict[int, int]:
    return dict(
        run("SELECT user_id, sum(sockets) FROM games_presence WHERE user_id IN (%s) GROUP BY user_id", user_ids)
    )


@transaction.atomic
def set_all_sockets(
    process_id: UUID,
    counts: Mapping[Place, int],
    known: Mapping[int, Table],
    on_return: Callable[[list[int], datetime], None] | None = None,
) -> None:
    """Record how many sockets this process has in each place, in a fixed number of queries. `on_return` gets the
    matches in play to which someone has come back, while they are locked."""
    statuses = sql.lock_matches({match_id for _, match_id in counts if match_id})
    _store(process_id, counts)
    now = timezone.now()
    unended = [match_id for match_id, status in statuses.items() if status in (Status.WAITING, Status.PLAYING)]
    changed, returned_to = _mark_seats(unended, counts, now)
    playing = {match_id for match_id in changed if statuses[match_id] == Status.PLAYING}
    run("UPDATE games_match SET version = version + 1 WHERE id IN (%s)", playing)
    if on_return:
        on_return([match_id for match_id in returned_to if statuses[match_id] == Status.PLAYING], now)
    in_play = []
    for rows in read_rows(changed):
        if rows.match.id in playing:
            in_play.append(table_from(rows, known.get(rows.match.id)))
        else:
            advance_rows(rows, now, lobby=False)
    announce_tables(in_play, only_presence=True)
    for table in in_play:
        waits.follow(table, now)


def _store(process_id: UUID, counts: Mapping[Place, int]) -> None:
    stored = run(_STORED, process_id.hex, {user_id for user_id, _ in counts})
    run("DELETE FROM games_presence WHERE id IN (%s)", [pk for pk, *place in stored if tuple(place) in counts])
    if new := [(process_id.hex, *place, count) for place, count in counts.items() if count]:
        run(_INSERT + ", ".join(["(%s)"] * len(new)), *new)


def _mark_seats(match_ids: list[int], counts: Mapping[Place, int], now: datetime) -> tuple[set[int], set[int]]:
    """Mark seats as away or not, by their sockets. Gives the matches that changed, and those that a player came to."""
    seats = run(_SEATS, match_ids)
    # A spectator's socket changes no seat.
    concerned = {match_id for _, match_id, user_id, _, _ in seats if (user_id, match_id) in counts}
    changed: dict[bool, dict[int, int]] = {True: {}, False: {}}
    for seat_id, match_id, _, is_away, has_socket in seats:
        if match_id in concerned and is_away == has_socket:
            changed[bool(has_socket)][seat_id] = match_id
    for has_socket, of_seat in changed.items():
        run("UPDATE games_seat SET away_since = %s WHERE id IN (%s)", None if has_socket else now, list(of_seat))
    returned_to = {match_id for _, match_id, user_id, _, _ in seats if counts.get((user_id, match_id))}
    return {*changed[True].values(), *changed[False].values()}, returned_to
