"""The notices that any table gives."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from games.extension import HandOver, MatchEnd, Table, Timeout, Vacating, origin_of
from games.models import LeftWhy, Seat, Status, Vacated

from . import store
from .kinds import Kind
from .models import Notice, Subscription

# A page that is open at a table has this long to say that someone is looking at it.
TIME_TO_LOOK = timedelta(seconds=10)


def _takes_pushes(user_id: int) -> bool:
    return Subscription.objects.filter(user=user_id).exists()


def may_miss_it(seat: Seat) -> bool:
    """Whether news of its table needs a notice. An open page shows it, but its player may be away with their phone."""
    return bool(seat.user_id and (seat.away_since or _takes_pushes(seat.user_id)))


def invitations(table: Table, kind: Kind) -> Iterator[Notice]:
    for sitter in table.info.sitters if table.info.status == Status.WAITING else ():
        if sitter.user_id and sitter.invited:
            yield kind.to(sitter.user_id, match_id=table.id, who_id=table.info.host_id)


def _calls_to_table(table: Table) -> Iterator[Notice]:
    info = table.info
    people = [sitter for sitter in info.sitters if sitter.user_id and not sitter.invited]
    for sitter in people if info.status == Status.WAITING else ():
        if not (sitter.user_id and sitter.away_since) or sitter.must_agree:
            continue
        if isinstance(origin := origin_of(info), Summoning):
            yield origin.summons.to(sitter.user_id, match_id=info.id)
        # Someone with no seed has only just sat down, and their page is on its way.
        elif len(people) > 1 and (sitter.has_seed or sitter.user_id == info.host_id):
            yield TABLE.to(sitter.user_id, match_id=info.id, step=len(people))


def _new_terms(table: Table) -> Iterator[Notice]:
    info = table.info
    for sitter in info.sitters if info.status == Status.WAITING else ():
        if sitter.user_id and sitter.must_agree and not sitter.invited and (sitter.away_since or info.days):
            yield TERMS.to(sitter.user_id, match_id=info.id, step=info.revision)


def turn_at(table: Table) -> Iterator[Notice]:
    info, sitter = table.info, table.on_turn
    if not (sitter and sitter.user_id) or sitter.played_by or info.pause:
        return
    # Bots with no clock can wait.
    if len(info.user_ids) == 1 and not (table.on_clock or info.waits_until):
        return
    # Where a turn may take hours, an open page does not mean that its player is there.
    if sitter.away_since or info.days or (not info.pace and _takes_pushes(sitter.user_id)):
        yield TURN.to(sitter.user_id, match_id=table.id, step=table.ply)


def _seats_lost(table: Table) -> Iterator[Notice]:
    for sitter in table.info.sitters if table.info.status == Status.PLAYING else ():
        if sitter.user_id and (sitter.may_return or sitter.stand_in) and not table.is_out(sitter):
            yield SEAT_LOST.to(sitter.user_id, match_id=table.id)


def _put_aside(table: Table) -> Iterator[Notice]:
    for sitter in table.info.sitters if table.info.lost_at else ():
        # Seats play in order from the first. A match in which they have played no card costs them nothing.
        if sitter.user_id and table.ply > sitter.index:
            yield PUT_ASIDE.to(sitter.user_id, match_id=table.id)


REMATCH: Kind = Kind(
    "rematch",
    _("%(who)s wants a rematch"),
    at_table=lambda table: invitations(table, REMATCH) if table.info.is_rematch else (),
    buttons="notices/parts.html#answers",
    skip_if="#rematch",
)
# The others have seats, but may be away too.
TABLE: Kind = Kind("table", _("Seated at your table: %(others)s"), at_table=_calls_to_table)
TERMS: Kind = Kind("terms", _("Your table has changed, and waits for you to agree"), at_table=_new_terms)
TURN: Kind = Kind(
    "turn", _("Your turn in your match with %(others)s"), at_table=turn_at, details="notices/parts.html#deadline"
)
SEAT_LOST: Kind = Kind(
    "seat_lost", _("A bot has your seat in your match with %(others)s. You can take it back."), at_table=_seats_lost
)
PUT_ASIDE: Kind = Kind(
    "put_aside",
    _("Come back to your rated match with %(others)s, or you will lose it"),
    at_table=_put_aside,
    details="notices/parts.html#lost-at",
)
TIMEOUT = Kind("timeout", _("Your time ran out in your match with %(others)s"), is_news=True)
RESULT = Kind("result", _("Your match with %(others)s has ended"), is_news=True)
UNSEATED = Kind("unseated", _("You were removed from a table before the deal"), is_news=True)
KINDS = (REMATCH, TABLE, TERMS, TURN, SEAT_LOST, PUT_ASIDE, TIMEOUT, RESULT, UNSEATED)


class Summoning:
    """For an origin that seats people without asking them."""

    # The notice that calls them to the table.
    summons = TABLE


def tell_of_timeout(timeout: Timeout) -> None:
    if timeout.table.info.days and timeout.sitter.user_id:
        store.tell([TIMEOUT.to(timeout.sitter.user_id, match_id=timeout.table.id)])


def tell_of_result(end: MatchEnd) -> None:
    if end.table.game:
        all_may_be_away = end.table.info.days or end.table.info.waits_until
        seats = [seat for seat in end.seats if all_may_be_away or seat.stand_in or seat.left_why == LeftWhy.TIMEOUT]
        store.tell([RESULT.to(seat.user_id or 0, match_id=end.table.id) for seat in seats if may_miss_it(seat)])


def tell_the_unseated(vacating: Vacating) -> None:
    if vacating.why not in (Vacated.REMOVED, Vacated.BARRED):
        return
    match, by_host = vacating.match, vacating.why == Vacated.REMOVED
    seats = match.seats.filter(user__in=vacating.user_ids, invited=False)
    away = [seat.user_id or 0 for seat in seats if may_miss_it(seat)]
    # After a block the table seems to have closed, and a table that closes sends no notice.
    told = [user_id for user_id in away if by_host or origin_of(match).why_no_seat(match, user_id)]
    store.tell([UNSEATED.to(pk, match_id=match.id, who_id=match.host_id if by_host else None) for pk in told])


def hand_over_news(hand_over: HandOver) -> None:
    """A guest's unread news of a match goes to their account with the seat."""
    seated = Seat.objects.filter(match=hand_over.match_id, user__isnull=False).values("user")
    news = Notice.objects.filter(match=hand_over.match_id, kind__in=(TIMEOUT.name, RESULT.name))
    news.exclude(user__in=seated).update(user=hand_over.user)
