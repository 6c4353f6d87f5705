"""Tells a player of a challenge, and its host of how it was answered."""

from django.utils.translation import gettext_lazy as _

from games.extension import Vacating
from games.features.notices import store
from games.features.notices.kinds import Kind
from games.features.notices.tables import invitations, may_miss_it
from games.models import Vacated

CHALLENGE: Kind = Kind(
    "challenge",
    _("%(who)s invites you to a match"),
    at_table=lambda table: () if table.info.is_rematch else invitations(table, CHALLENGE),
    details="social/parts.html#challenge",
    buttons="notices/parts.html#answers",
)
DECLINED = Kind("declined", _("Your invitation to %(who)s was declined"), is_news=True)
LAPSED = Kind("lapsed", _("Your invitation to %(who)s was not answered in time"), is_news=True)
KINDS = (CHALLENGE, DECLINED, LAPSED)


def tell_the_host(vacating: Vacating) -> None:
    match, kind = vacating.match, {Vacated.DECLINED: DECLINED, Vacated.LAPSED: LAPSED}.get(vacating.why)
    # The offer of a rematch at a live table lasts only seconds, and mostly lapses.
    if not kind or not match.host_id or (kind is LAPSED and match.rematch_of_id and not match.days):
        return
    # A rematch's players see it at the table.
    if not match.rematch_of_id or any(map(may_miss_it, match.seats.filter(user=match.host_id))):
        guests = match.seats.filter(user__in=vacating.user_ids, invited=True).values_list("user", flat=True)
        store.tell([kind.to(match.host_id, match_id=match.id, part=guest, who_id=guest) for guest in guests])
