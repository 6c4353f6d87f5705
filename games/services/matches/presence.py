"""Who has a page open at which table, whichever process holds the socket."""

from uuid import UUID

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from games.models import Presence, Seat, Status

from .changes import save_table
from .loading import locked
from .table import Table
from .waiting import advance_waiting_table


def open_sockets(user_id: int) -> int:
    return Presence.objects.filter(user_id=user_id).aggregate(total=Sum("sockets"))["total"] or 0


def set_sockets(process_id: UUID, user_id: int, match_id: int | None, count: int, known: Table | None = None) -> None:
    """Record how many sockets the person has on this process, at this table or in the lobby."""
    if match_id is None:
        with transaction.atomic():
            _store(process_id, user_id, None, count)
        return
    with locked(match_id, known) as table:
        _store(process_id, user_id, match_id, count)
        if table.info.sitter_for(user_id):
            _update_seats(table)


def _store(process_id: UUID, user_id: int, match_id: int | None, count: int) -> None:
    where = {"process_id": process_id, "user_id": user_id, "match_id": match_id}
    if not count:
        Presence.objects.filter(**where).delete()
    elif not Presence.objects.filter(**where).update(sockets=count):
        Presence.objects.create(**where, sockets=count)


def _update_seats(table: Table) -> None:
    """Bring a locked table's seats into line with the sockets that are open."""
    if table.info.has_ended:
        return
    now, changed = timezone.now(), False
    here = set(Presence.objects.filter(match_id=table.id).values_list("user", flat=True))
    for sitter in table.info.sitters:
        present = sitter.user_id in here
        if sitter.user_id and present != (sitter.away_since is None):
            Seat.objects.filter(match_id=table.id, index=sitter.index).update(away_since=None if present else now)
            changed = True
    if changed and table.info.status == Status.WAITING:
        advance_waiting_table(table, now, lobby=False)
    elif changed:
        save_table(table)
