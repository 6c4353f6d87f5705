"""Playing again with the same people."""

from django.utils import timezone

from accounts.models import User
from games.engine.errors import N_
from games.models import Match, Seat, Status
from games.services.matches.changes import save_table
from games.services.matches.loading import load, locked
from games.services.matches.seating import Options, check_may_open, join, new_match, rotated
from games.services.matches.table import Table
from games.services.matches.waiting import advance_waiting_table
from games.services.refusals import NotAllowedError, RefusedError


def rematch(match_id: int, user: User) -> Table:
    """Offer a rematch, or accept the one on offer; either way, give the new table."""
    with locked(match_id) as ended:
        if ended.info.sitter_for(user.pk) is None:
            raise NotAllowedError(N_("only the players of a match can ask for a rematch"))
        if not ended.info.has_ended:
            raise RefusedError(N_("the match has not ended yet"))
        offered = Match.objects.filter(rematch_of=match_id).first()
        if offered and _has_room_for(offered, user):
            return join(offered.id, user)
        if offered:
            offered.rematch_of = None
            offered.save(update_fields=["rematch_of"])
        table = _offer(Match.objects.get(pk=match_id), user)
        save_table(ended)
        return table


def _has_room_for(offered: Match, user: User) -> bool:
    sitters = list(offered.seats.values_list("user", flat=True))
    has_room = offered.status == Status.WAITING and len(sitters) < offered.players
    return not offered.has_ended and (has_room or user.pk in sitters)


def _offer(previous: Match, host: User) -> Table:
    check_may_open(host)
    now = timezone.now()
    options = Options(previous.rules, previous.pace, previous.wants_rated, previous.listed)
    match = new_match(options, now, host=host, rematch_of=previous)
    Seat.objects.bulk_create(
        Seat(
            match=match,
            index=rotated(seat, match.players),
            user=seat.user,
            bot=seat.bot,
            invited=seat.user not in (None, host),
            away_since=now if seat.user else None,
            series_wins=seat.wins_with_this,
        )
        for seat in previous.seats.select_related("user")
        if seat.user is None or seat.user.is_active
    )
    return advance_waiting_table(load(match.id), now)
