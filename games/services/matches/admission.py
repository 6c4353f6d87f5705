"""Decides from today's facts who may have a seat. Sitting, inviting, a rematch and the deal all ask here."""

from collections.abc import Collection, Sequence

from games.engine.errors import N_
from games.models import Match, Seat, Vacated
from games.services.refusals import NotAllowedError, RefusedError

from .blocks import blocked_by, blocks_among
from .origins import AnyMatch, origin_of

# What any closed table says, so that a blocked player does not learn of the block.
CLOSED = N_("this table has closed")
OWN_BLOCK = N_("you have blocked a player at this table; unblock them first")


def block_at(match: AnyMatch, user_id: int, others: Collection[int], blocks: Collection[tuple[int, int]]) -> str:
    """CLOSED, OWN_BLOCK or nothing. `blocks` holds at least the pairs among these people."""
    if not origin_of(match).keeps_blocked_apart:
        return ""
    if any(blocker == user_id and blocked in others for blocker, blocked in blocks):
        return OWN_BLOCK
    return CLOSED if any(blocked == user_id and blocker in others for blocker, blocked in blocks) else ""


def check_may_sit(match: AnyMatch, user_id: int, others: Collection[int]) -> None:
    if why := block_at(match, user_id, others, blocks_among({user_id, *others})):
        raise RefusedError(why)
    if why := origin_of(match).why_no_seat(match, user_id):
        raise NotAllowedError(why)


def check_may_offer(match: AnyMatch, host_id: int, others: Collection[int]) -> None:
    """For an origin that `invites_blockers`. Only the host's own blocks stop them."""
    check_may_sit(match, host_id, blocked_by(host_id, others))


def turned_away(match: Match, seats: Sequence[Seat]) -> dict[int, Vacated]:
    """Those who have a seat at this waiting table and may no longer, by user id."""
    origin, people = origin_of(match), {seat.user.pk: seat for seat in seats if seat.user}
    closed = [seat.user.pk for seat in seats if seat.user and not seat.user.is_active]
    gone = {pk: Vacated.BARRED for pk in people if pk in closed or origin.why_no_seat(match, pk)}
    for blocker, blocked in sorted(blocks_among(people.keys() - gone)) if origin.keeps_blocked_apart else ():
        if blocker in gone or blocked in gone:
            continue
        if origin.invites_blockers and blocked == match.host_id and people[blocker].invited:
            continue
        # Only a host may put someone else out. Any other blocker goes, as if they had stood up or declined.
        if blocker == match.host_id:
            gone[blocked] = Vacated.BARRED
        else:
            gone[blocker] = Vacated.DECLINED if people[blocker].invited else Vacated.BARRED
    return gone
