"""The host's changes to a waiting table's terms: its rules, seating and clock, and whether it is rated or listed."""

from django.utils import timezone

from basra_site.web import stale
from games.engine.errors import N_
from games.models import Match, Seat
from games.services.refusals import RefusedError

from .changes import announce_lobby
from .loading import locked, read_rows
from .opening import Options
from .origins import origin_of, table_life
from .seating import check_host
from .table import Table
from .waiting import advance_waiting_table, ask_to_agree


def terms_of(match: Match) -> Options:
    return Options(match.rules, match.pace, match.wants_rated, match.listed, match.days)


def check_may_change(table: Table, user_id: int) -> None:
    check_host(table, user_id)
    if not origin_of(table.info).host_sets_terms:
        raise RefusedError(N_("the rules of this table cannot be changed"))


def change_terms(match_id: int, host_id: int, options: Options, seen: str | None = None) -> Table:
    """It holds the lock that the deal takes, so it either comes first, and everyone else is asked, or is refused."""
    with locked(match_id) as table:
        check_may_change(table, host_id)
        match, seats, _ = read_rows([match_id])[0]
        if options.columns == terms_of(match).columns:
            return table
        stale.check(seen, match.revision)
        if options.rules.players < match.players:
            seats = _close_up(seats, options.rules.players)
        now = timezone.now()
        fresh = {"unrated_because": "", "ready_at": None, "expires_at": now + table_life(options.listed, options.days)}
        Match.objects.filter(pk=match_id).update(**options.columns, **fresh)
        Seat.objects.filter(match_id=match_id, user=host_id).update(must_agree=False)
        ask_to_agree(match, seats)
        if match.listed and not options.listed:
            announce_lobby((), listed=True)
        return advance_waiting_table(table, now)


def _close_up(seats: list[Seat], players: int) -> list[Seat]:
    """Fit the people into fewer seats. The bots get up, or they could take the seat that a friend is coming to."""
    people = [seat for seat in seats if seat.user_id]
    if len(people) > players:
        raise RefusedError(N_("more people are seated than that; remove someone first"))
    Seat.objects.filter(pk__in=[seat.pk for seat in seats if seat.bot]).delete()
    free = sorted(set(range(players)) - {seat.index for seat in people})
    for seat in people:
        if seat.index >= players:
            seat.index = free.pop(0)
            seat.save(update_fields=["index"])
    return people
